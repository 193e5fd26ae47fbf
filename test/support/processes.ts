// What the system says about processes, asked in another way than the program under test asks.
import { setTimeout as sleep } from "node:timers/promises";
import { execaSync } from "execa";

function living() {
  const { stdout } = execaSync("ps", ["-A", "-o", "pid=,ppid=,stat="]);
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/));
  return rows.filter(([, , state]) => !state.startsWith("Z")).map(([pid, parent]) => ({ pid: +pid, parent: +parent }));
}

export const childrenOf = (pid, table = living()) => table.filter(({ parent }) => parent === pid).map(({ pid }) => pid);

export const descendantsOf = (pid, table = living()) =>
  childrenOf(pid, table).flatMap((child) => [child, ...descendantsOf(child, table)]);

/** Those of these processes that still run. */
export const survivors = (pids) => living().flatMap(({ pid }) => (pids.includes(pid) ? pid : []));

/** Kills every agent of a house, as the kernel would if memory ran out, and waits until the house has reaped them. */
export async function killAgents(house) {
  const agents = childrenOf(house.pid);
  const signal = (pid, name) => {
    try {
      return process.kill(pid, name);
    } catch {
      return false;
    }
  };
  for (const pid of agents) signal(pid, "SIGKILL");
  while (agents.some((pid) => signal(pid, 0))) await sleep(10);
}

/** A shell script that leaves a detached process behind, deaf to SIGTERM, with its id in the file `left.pid`. */
export const leaveProcess = `"${process.execPath}" -e '
  const left = child_process.spawn("/bin/sh", ["-c", "trap \\"\\" TERM; exec sleep 1000"], { detached: true, stdio: "ignore" });
  fs.writeFileSync("left.pid", String(left.pid));
  left.unref();
'`;
