/** What is kept to resume a conversation. Stored sessions hold it as JSON, so fields may only be added. */
export interface State {
  sessionId: string;
  /** The agent's last total for the session, from which the next run's cost is counted. */
  costUsd?: number;
}

export const readState = (state: string | null): State | null => (state === null ? null : JSON.parse(state));
