import { type ClientOptions, connect } from "../connection/connect.ts";
import { sessionIdOf } from "../connection/find-session.ts";
import { CommandError } from "../exit-codes.ts";
import { counted } from "../terminal/format.ts";
import { confirm, hasKeyboard } from "../terminal/keyboard.ts";
import { note, stderr, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/safe-text.ts";

export default async function purge(name: string, options: ClientOptions & { yes?: boolean }): Promise<void> {
  const client = connect(options);
  const id = await sessionIdOf(client, name);
  // The copy that a move has left is listed, though its address refuses.
  const { gateway, turns, title } = (await client.search({ session: id })).results[0] ?? (await client.session(id));
  if (!options.yes) {
    if (!hasKeyboard()) throw new CommandError("A purge cannot be undone. Confirm it with --yes.", "usage");
    stderr.line(oneLine([id, gateway, counted(turns, "turn"), title].filter(Boolean).join(" · ")));
    if ((await confirm("Erase this session for good?")) !== true) throw new CommandError("It was kept.", "cancelled");
  }
  const { keptBy } = await withProgress("Erasing", () => client.purge(id));
  if (options.json) return stdout.json({ sessionId: id, keptBy });
  note("Erased from the record. Exports, backups and the agent's own transcript are not touched.");
  if (keptBy.length > 0) stdout.line(oneLine(`These sessions still hold some of its turns: ${keptBy.join(", ")}`));
}
