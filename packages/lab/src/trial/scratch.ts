import { execFile } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { hashOf } from "../scene/tree.ts";

/** A private folder for one lab's trials. It holds copies of logins, so those of labs that were killed are removed. */
export async function makeScratch(env: Record<string, string>): Promise<string> {
  // Under /tmp it would keep the sandbox from giving a trial a /tmp that lasts.
  const parent = realpathSync(env.TMPDIR || "/var/tmp");
  // Containers may share the folder, and a process id means something only in one of them.
  const prefix = `sumeru-lab-${hashOf(process.platform === "linux" && readlinkSync("/proc/self/ns/pid")).slice(0, 4)}-`;
  for (const name of readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
    const stats = lstatSync(join(parent, name), { throwIfNoEntry: false });
    const isOurs = stats?.isDirectory() && stats.uid === process.getuid?.();
    if (isOurs && !isAlive(Number.parseInt(name.slice(prefix.length), 10))) await removeFolder(join(parent, name));
  }
  return mkdtempSync(join(parent, `${prefix}${process.pid}-`));
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Follows no link. The system's programs cope with what Node cannot: locked folders, and paths of any length. */
export async function removeFolder(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true }).catch(() =>
    promisify(execFile)("/bin/sh", ["-c", 'chmod -R u+rwX "$0"; rm -rf "$0"', folder], { env: {} }),
  );
}
