import { SumeruError } from "@sumeru/core";

/** Hermes's commands that would set its conversation apart from the record. */
const refused: [RegExp, string][] = [
  [/^\s*\/+reset(\s|$)/i, "/reset would make Hermes forget this conversation. Open a new session instead."],
  [/^\s*\/+queue(\s|$)/i, "/queue would run a message inside a later one. Send it with queue: true instead."],
  [/^\s*\/+model\s+\S/i, "/model would change this session's model. Open a session with config.model instead."],
];

export function refuseUnsafeCommand(content: string): void {
  const reason = refused.find(([command]) => command.test(content))?.[1];
  if (reason) throw new SumeruError("invalid_request", reason);
}

/** A message that Hermes may answer by itself, storing nothing. */
export const mayBeCommand = (content: string): boolean => content.trimStart().startsWith("/");
