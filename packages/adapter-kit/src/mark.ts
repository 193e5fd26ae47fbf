// A mark is a random number that an agent's descendants inherit, however they detach. It is planted twice. A variable
// works everywhere, but `env -i` drops it and daemons that set their title write over it. So on Linux it is also the
// soft limit on file locks, which the kernel hands down and shows but has not enforced since 2.4.25.
import { randomInt } from "node:crypto";
import { readProc } from "./process-table.ts";
import { findProgram } from "./program.ts";

export const newMark = (): string => `${randomInt(1e14, 2 ** 48)}`;

export const markVariable = (mark: string): Record<string, string> => ({ [`SUMERU_AGENT_${mark}`]: "1" });

/** What to put before a command so that it starts with the mark among its limits. */
export function markCommand(mark: string): string[] {
  const mayRaise = /^Max file locks +\S+ +unlimited/m.test(readProc(process.pid, "limits"));
  const prlimit = mayRaise && findProgram("prlimit", { cwd: "/", env: {} });
  return prlimit ? [prlimit, `--locks=${mark}:`, "--"] : [];
}

export const markPattern = (mark: string): RegExp => new RegExp(`SUMERU_AGENT_${mark}=|Max file locks +${mark} `);
