import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { isWithin } from "@sumeru/adapter-kit";

/** One of bubblewrap's options, whose last word is the place in the sandbox. */
export type Mount = [option: string, ...paths: string[]];

export const placeOf = (mount: Mount): string => mount.at(-1) ?? "";

/**
 * Shows these paths read-only where they are, with every link on the way to them.
 * A hidden folder that lies within one of them is covered, but for the paths within it.
 */
export function readOnlyMounts(paths: readonly string[], hidden: readonly string[]): Mount[] {
  const links = new Map<string, string>();
  const wanted = [...new Set(paths)].filter(existsSync).map((path) => follow(path, links));
  const covered = hidden.map((path) => realpathSync(path));
  const mounts: Mount[] = [];
  const isShown = (path: string): boolean =>
    mounts.findLast((mount) => isWithin(placeOf(mount), path))?.[0] === "--ro-bind";
  for (const path of [...new Set([...wanted, ...covered])].sort((a, b) => a.length - b.length)) {
    if (covered.includes(path)) mounts.push(...(isShown(path) ? [["--tmpfs", path] satisfies Mount] : []));
    else if (!isShown(path)) mounts.push(["--ro-bind", path, path]);
  }
  const missing = [...links].filter(([path]) => !isShown(path));
  return [...mounts, ...missing.map(([path, target]): Mount => ["--symlink", target, path])];
}

/** The real path, noting each link that is passed. */
function follow(path: string, links: Map<string, string>, from: string = sep): string {
  return path.split(sep).reduce(
    (folder, name) => {
      const here = join(folder, name);
      if (!lstatSync(here).isSymbolicLink()) return here;
      const target = readlinkSync(here);
      links.set(here, target);
      return follow(target, links, dirname(here));
    },
    isAbsolute(path) ? sep : from,
  );
}
