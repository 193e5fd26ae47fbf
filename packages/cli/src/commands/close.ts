import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { note, stdout } from "../terminal/output.ts";

export default async function close(name: string, options: ClientOptions): Promise<void> {
  const client = connect(options);
  const { id } = await findSession(client, name);
  await client.close(id);
  if (options.json) stdout.json(await client.session(id));
  else note("Closed. It can still be read, searched, forked and exported.");
}
