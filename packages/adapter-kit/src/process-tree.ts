import { setTimeout as sleep } from "node:timers/promises";
import { markPattern } from "./mark.ts";
import { listProcesses, type ProcessEntry } from "./process-table.ts";

/** How long a process has between SIGTERM and SIGKILL. */
const defaultGraceMs = 1500;
/** A process stuck in the kernel, or one that became another user's, is not waited for beyond this. */
const killWaitMs = 3000;

interface Options {
  /** The agent's own id, while it is certain that no stranger has it. */
  leader?: number;
  graceMs?: number;
}

/** Ends every process that descends from a marked agent, and gives their number. */
export async function endTree(mark: string, { leader, graceMs = defaultGraceMs }: Options = {}): Promise<number> {
  const pattern = markPattern(mark);
  const marked = new Map<string, boolean>();
  const isMarked = (entry: ProcessEntry): boolean => {
    if (!marked.has(entry.identity)) marked.set(entry.identity, pattern.test(entry.inheritance()));
    return marked.get(entry.identity) === true;
  };
  const signalled = new Set<string>();
  const start = performance.now();
  for (let round = 0; ; round++) {
    const members = withKin(
      (entry) => signalled.has(entry.identity) || (round === 0 && entry.group === leader) || isMarked(entry),
    );
    const elapsed = performance.now() - start;
    if (members.length === 0 || (elapsed > graceMs + killWaitMs && round > 5)) return signalled.size;
    for (const { pid, identity } of members) {
      if (elapsed > graceMs && round > 0) signal(pid, "SIGKILL");
      else if (!signalled.has(identity)) signal(pid, "SIGTERM");
      signalled.add(identity);
    }
    await sleep(Math.min(10 * 2 ** round, 100));
  }
}

/** The proven processes, their descendants, and all that share a group with any of them. */
function withKin(isProven: (entry: ProcessEntry) => boolean): ProcessEntry[] {
  // A house that an agent restarted bears that agent's mark.
  const table = listProcesses().filter(({ pid }) => pid !== process.pid);
  const members = new Set(table.filter(isProven));
  for (const member of members) {
    for (const entry of table) {
      // Group 0 stands for any group outside this container.
      if (entry.parent === member.pid || (entry.group === member.group && entry.group !== 0)) members.add(entry);
    }
  }
  return [...members];
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just gone, or it is not ours to end.
  }
}
