// Processes are found by their working folder, which the program under test does not go by.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Each process that works below this folder. `name` tells it from a later one with the same id. */
export function processesIn(folder) {
  return readdirSync("/proc")
    .filter(Number)
    .flatMap((pid) => {
      try {
        const cwd = readlinkSync(`/proc/${pid}/cwd`);
        if (!cwd.startsWith(`${folder}/`)) return [];
        const [, program, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8"));
        const fields = rest.split(" ");
        return { pid: Number(pid), parent: Number(fields[1]), program, cwd, name: `${pid}@${fields[19]}` };
      } catch {
        return [];
      }
    });
}

export function kill(pid) {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
