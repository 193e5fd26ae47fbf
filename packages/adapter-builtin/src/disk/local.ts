import { createReadStream, existsSync, type Stats } from "node:fs";
import { mkdir, readdir, readFile, readlink, realpath, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type Disk, missing, notAFile } from "./disk.ts";

/** For `catch`: a missing path is no failure. */
function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") return null;
  throw error;
}

async function regularFile(path: string): Promise<Stats | null> {
  const stats = await stat(path).catch(unlessMissing);
  if (stats && !stats.isFile()) throw new Error(`${path} ${notAFile}.`);
  return stats;
}

async function resolveLinks(path: string, depth = 0): Promise<string> {
  const real = await realpath(path).catch(unlessMissing);
  if (real) return real;
  if (depth > 40) throw new Error(`${path} leads through too many symlinks.`);
  const folder = await resolveLinks(dirname(path), depth);
  const own = join(folder, basename(path));
  // A link whose target is missing still decides where a write would land.
  const target = await readlink(own).catch(() => null);
  return target ? resolveLinks(resolve(folder, target), depth + 1) : own;
}

export const localDisk: Disk = {
  resolve: (path) => resolveLinks(path),
  async existing(paths) {
    // Most are missing, and this is the one way to ask that makes no error for each.
    return paths.filter((path) => existsSync(path));
  },
  list: (folder) => readdir(folder).catch(() => []),
  async read(path, most) {
    const stats = await regularFile(path);
    if (!stats) throw new Error(`${path} ${missing}.`);
    // Files under /proc have a size of 0, whatever they hold.
    if (stats.size > 0 && stats.size <= most) return readFile(path);
    return Buffer.concat(await createReadStream(path, { end: most - 1 }).toArray());
  },
  async write(path, text) {
    if (!(await regularFile(path))) await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  },
};
