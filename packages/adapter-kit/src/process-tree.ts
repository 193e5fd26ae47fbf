import { setTimeout as sleep } from "node:timers/promises";
import { markPattern } from "./mark.ts";
import { listProcesses, type ProcessEntry } from "./process-table.ts";

/** How long a process has between SIGTERM and SIGKILL. */
const defaultGraceMs = 1500;
/** A process stuck in the kernel, or one that became another user's, is not waited for beyond this. */
const killWaitMs = 3000;

interface Options {
  /** When its house started. Older processes, which are most, need no closer look. */
  since: number;
  /** The agent's own id, while it is certain that no stranger has it. */
  leader?: number;
  graceMs?: number;
}

/** Ends every process that descends from a marked agent, and gives their number. */
export async function endTree(mark: string, { since, leader, graceMs = defaultGraceMs }: Options): Promise<number> {
  const pattern = markPattern(mark);
  const marked = new Map<string, boolean>();
  const isMarked = (entry: ProcessEntry): boolean => {
    if (!marked.has(identityOf(entry))) marked.set(identityOf(entry), pattern.test(entry.inheritance()));
    return marked.get(identityOf(entry)) === true;
  };
  const signalled = new Set<string>();
  const start = performance.now();
  for (let round = 0; ; round++) {
    const members = withKin(
      since,
      (entry) => signalled.has(identityOf(entry)) || (round === 0 && entry.group === leader) || isMarked(entry),
    );
    const elapsed = performance.now() - start;
    if (members.length === 0 || (elapsed > graceMs + killWaitMs && round > 5)) return signalled.size;
    for (const member of members) {
      if (elapsed > graceMs && round > 0) signal(member.pid, "SIGKILL");
      else if (!signalled.has(identityOf(member))) signal(member.pid, "SIGTERM");
      signalled.add(identityOf(member));
    }
    await sleep(Math.min(10 * 2 ** round, 100));
  }
}

const identityOf = ({ pid, started }: ProcessEntry): string => `${pid}@${started}`;

/** The proven processes, their descendants, and all that share a group with any of them. */
function withKin(since: number, isProven: (entry: ProcessEntry) => boolean): ProcessEntry[] {
  // A house that an agent restarted bears that agent's mark.
  const table = listProcesses().filter(({ pid, started }) => started >= since && pid !== process.pid);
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
