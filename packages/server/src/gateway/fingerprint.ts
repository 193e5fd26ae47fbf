import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Looking at more files than this would cost much of what a spare saves, and would hold up streams. */
const mostEntries = 5000;

/** Text that changes when any file at or below these paths does. Null when there are too many to tell. */
export function fingerprint(paths: string[]): string | null {
  const lines: string[] = [];
  const seenFolders = new Set<string>();
  const left = [...paths];
  for (const path of left) {
    if (left.length > mostEntries) return null;
    try {
      const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
      if (!stats) continue;
      const identity = `${stats.dev}:${stats.ino}`;
      lines.push(stats.isDirectory() ? `${path} ${identity}` : `${path} ${identity} ${stats.size} ${stats.ctimeNs}`);
      if (!stats.isDirectory() || seenFolders.has(identity)) continue;
      seenFolders.add(identity);
      for (const name of readdirSync(path)) left.push(join(path, name));
    } catch (error) {
      lines.push(`${path} ${(error as NodeJS.ErrnoException).code}`);
    }
  }
  return lines.join("\n");
}
