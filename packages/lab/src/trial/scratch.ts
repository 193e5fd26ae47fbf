import { exec } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { endLeftovers } from "@sumeru/adapter-kit";
import { hashOf } from "../scene/tree.ts";
import { quoted } from "./shells.ts";
import { systemPath } from "./toolbox.ts";

export const ledgerIn = (scratch: string): string => join(scratch, "processes");

/** A private folder for one lab's trials. Labs that were killed leave logins and agents behind, so theirs go first. */
export async function makeScratch(env: Record<string, string>): Promise<string> {
  // Under /tmp it would keep the sandbox from giving a trial a /tmp that lasts.
  const parent = realpathSync(env.TMPDIR || "/var/tmp");
  // Containers may share the folder, and a process id means something only in one of them.
  const prefix = `sumeru-lab-${hashOf(process.platform === "linux" && readlinkSync("/proc/self/ns/pid")).slice(0, 4)}-`;
  for (const name of readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
    const stats = lstatSync(join(parent, name), { throwIfNoEntry: false });
    const isOurs = stats?.isDirectory() && stats.uid === process.getuid?.();
    if (!isOurs || isAlive(Number.parseInt(name.slice(prefix.length), 10))) continue;
    await endLeftovers(ledgerIn(join(parent, name)));
    await removeFolder(join(parent, name));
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

/** It follows no link, and copes with what Node cannot: locked folders, and paths of any length. */
export const removal = (...folders: string[]): string =>
  `set -- ${quoted(...folders)}; rm -rf "$@" || (chmod -R u+rwX "$@"; rm -rf "$@")`;

export async function removeFolder(folder: string): Promise<void> {
  await promisify(exec)(removal(folder), { env: { PATH: systemPath } });
}
