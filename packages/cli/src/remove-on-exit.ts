import { rmSync } from "node:fs";
import { exitCodes } from "./exit-codes.ts";

/** Removes a temporary file or folder when the command ends, also by Ctrl-C. */
export function removeOnExit(path: string): void {
  process.once("exit", () => rmSync(path, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(exitCodes.cancelled));
}
