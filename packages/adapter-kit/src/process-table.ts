import { readdirSync, readFileSync } from "node:fs";
import { execaSync } from "execa";

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** Its session on Linux, and its process group elsewhere. No process can join either from outside. */
  group: number;
  /** When it started, in the system's own unit. With the id, this tells it from a later process that reuses the id. */
  started: number;
  /** What it inherited and shows: its environment, and on Linux its limits. */
  inheritance(): string;
}

/** The living processes, or just the one with this id. Zombies are left out. */
export const listProcesses: (pid?: number) => ProcessEntry[] = process.platform === "linux" ? fromProc : fromPs;

export const startOf = (pid: number): number | undefined => listProcesses(pid)[0]?.started;

let ownStart: number | undefined;
export function startOfHouse(): number {
  ownStart ??= startOf(process.pid) ?? 0;
  return ownStart;
}

function fromProc(only?: number): ProcessEntry[] {
  const pids = only ? [only] : readdirSync("/proc").map(Number).filter(Boolean);
  return pids.flatMap((pid) => {
    const stat = readProc(pid, "stat");
    // The name before these fields may itself hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!stat || fields[0] === "Z") return [];
    return {
      pid,
      parent: Number(fields[1]),
      group: Number(fields[3]),
      started: Number(fields[19]),
      inheritance: () => readProc(pid, "limits") + readProc(pid, "environ"),
    };
  });
}

/** Empty if the process has gone, or is another user's. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export function fromPs(only?: number): ProcessEntry[] {
  const withEnvironment = process.platform === "darwin" ? "-E" : "e";
  const which = only ? ["-p", `${only}`] : ["-A"];
  const { stdout } = execaSync(
    "/bin/ps",
    [...which, "-ww", "-o", "pid=,ppid=,pgid=,stat=,lstart=,command=", withEnvironment],
    {
      env: { LC_ALL: "C", TZ: "UTC" },
      extendEnv: false,
      reject: false,
    },
  );
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.{24}) (.*)$/gm)].map(
    ([, pid, parent, group, started, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: Date.parse(`${started} UTC`),
      inheritance: () => command,
    }),
  );
}
