import { SumeruError } from "@sumeru/core";
import type { Message } from "./database.ts";

/** Hermes's commands that would set its conversation apart from the record. */
const refused: [RegExp, string][] = [
  [/^\s*\/+reset(\s|$)/i, "/reset would make Hermes forget this conversation. Open a new session instead."],
  [/^\s*\/+queue(\s|$)/i, "/queue would run a message inside a later one. Send it with queue: true instead."],
  [/^\s*\/+steer\S*\s+\S/i, "/steer would repeat a cancelled message, or run inside a later one. Leave it out."],
  [/^\s*\/+model\s+\S/i, "/model would change this session's model. Open a session with config.model instead."],
];

export function refuseUnsafeCommand(content: string): void {
  const reason = refused.find(([command]) => command.test(content))?.[1];
  if (reason) throw new SumeruError("invalid_request", reason);
}

/** Whether Hermes answered by itself. It then stores no message, though /compact may write the old ones anew. */
export const wasCommand = (content: string, stored: Message[]): boolean =>
  content.trimStart().startsWith("/") && !stored.some((message) => message.content === content.trim());
