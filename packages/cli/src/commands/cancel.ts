import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { note, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

export default async function cancel(name: string, options: ClientOptions & { run?: string }): Promise<void> {
  const client = connect(options);
  const { id, status } = await findSession(client, name);
  await withProgress("Cancelling", () => client.cancel(id, { runId: options.run }));
  if (options.json) stdout.json(await client.session(id));
  else note(status === "active" ? "The run has ended." : "Nothing was running.");
}
