import { type ClientOptions, connect } from "../connection/connect.ts";
import { CommandError } from "../exit-codes.ts";
import { counted } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/safe-text.ts";

export default async function verify(options: ClientOptions & { reindex?: boolean }): Promise<void> {
  const client = connect(options);
  if (options.reindex) {
    const { turns } = await withProgress("Rebuilding the search index", () => client.reindex());
    note(`Indexed ${counted(turns, "turn")}.`);
  }
  const verification = await withProgress("Verifying", () => client.verify());
  const { ok, sessions, events, nodes, faults } = verification;
  const checked = `${counted(sessions, "session")}, ${counted(events, "event")} and ${counted(nodes, "node")}`;
  if (options.json) stdout.json(verification);
  else stdout.line(ok ? `The record is whole: ${checked}.` : faults.map(oneLine).join("\n"));
  if (ok) return;
  const wayOut = "`sumeru verify --reindex` mends the search index. For other faults, restore a backup.";
  throw new CommandError(`Found ${counted(faults.length, "fault")} in ${checked}. ${wayOut}`);
}
