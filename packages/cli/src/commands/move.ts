import { type ClientOptions, connect } from "../connection/connect.ts";
import { sessionIdOf } from "../connection/find-session.ts";
import { counted } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

interface MoveOptions extends ClientOptions {
  cwd?: string;
  model?: string;
  force?: boolean;
}

export default async function move(
  name: string,
  node: string,
  { cwd, model, force, ...options }: MoveOptions,
): Promise<void> {
  const client = connect(options);
  const session = await client.move(await sessionIdOf(client, name), { node, config: { cwd, model }, force });
  if (options.json) return stdout.json(session);
  note(oneLine(`Moved ${counted(session.turns, "turn")} to ${session.config.cwd} on ${node}.`));
  note(oneLine(`Continue with: sumeru chat --node ${node} --session ${session.id}`));
}
