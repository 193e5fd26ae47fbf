import type { Answer } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { note, stdout } from "../terminal/output.ts";

export default async function answer(
  name: string,
  requestId: string,
  decision: Answer,
  options: ClientOptions,
): Promise<void> {
  const client = connect(options);
  const { id } = await findSession(client, name);
  await client.answer(id, requestId, decision);
  if (options.json) stdout.json({ sessionId: id, requestId, decision });
  else note(decision === "allow" ? "Allowed." : "Denied.");
}
