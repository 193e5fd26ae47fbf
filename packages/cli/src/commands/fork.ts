import { type ClientOptions, connect, folderFor } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { counted } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

interface ForkOptions extends ClientOptions {
  at?: number;
  gateway?: string;
  model?: string;
  cwd?: string;
}

export default async function fork(name: string, { at, gateway, model, cwd, ...options }: ForkOptions): Promise<void> {
  const client = connect(options);
  const { id } = await findSession(client, name);
  const session = await client.fork(id, {
    atTurn: at,
    gateway,
    config: { model, cwd: cwd && folderFor(options, cwd) },
  });
  if (options.json) return stdout.json(session);
  note(oneLine(`Forked ${counted(session.turns, "turn")} to ${session.gateway}.`));
  stdout.line(oneLine(session.id));
}
