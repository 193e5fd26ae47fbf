// The ledger is a folder with an empty file for each running agent, named `MARK-PID@START` after its mark and its house.
// It holds no agent's process id, so it can never point at a stranger that reused one.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { startOf, startOfHouse } from "./process-table.ts";
import { endTree } from "./process-tree.ts";

/** Notes an agent that is about to start, and gives the function that strikes it out. */
export function noteInLedger(ledger: string, mark: string): () => Promise<void> {
  const file = join(ledger, `${mark}-${process.pid}@${startOfHouse()}`);
  mkdirSync(ledger, { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { mode: 0o600 });
  return () => strikeOut(file);
}

/** Ends what the agents of a house that died left running, and gives the number of processes. */
export async function endLeftovers(ledger: string): Promise<number> {
  const counts = (existsSync(ledger) ? readdirSync(ledger) : []).map(async (name) => {
    const [, mark, pid, started] = /^(\d{15})-(\d+)@(\d+)$/.exec(name) ?? [];
    // The house lives if this is a copy of its data directory.
    if (!mark || startOf(Number(pid)) === Number(started)) return 0;
    const count = await endTree(mark, { since: Number(started) });
    await strikeOut(join(ledger, name));
    return count;
  });
  return (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
}

/** An entry that cannot be removed does no harm: its mark matches nothing any more. */
const strikeOut = (file: string): Promise<void> => rm(file).catch(() => {});
