import { CannotResume } from "@sumeru/core";

/** What is kept to resume a conversation. Stored sessions hold it as JSON, so fields may only be added. */
export interface State {
  sessionId: string;
  /** The agent's last total for the session, from which the next run's cost is counted. */
  costUsd?: number;
}

export function readState(state: string | null): State | null {
  if (state === null) return null;
  if (!state.startsWith('{"sessionId":')) throw new CannotResume("The conversation was held by another kind of agent");
  return JSON.parse(state);
}
