import { createHash } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { isWithin } from "@sumeru/adapter-kit";
import { SetupError } from "@sumeru/core";

export type Entry =
  { kind: "folder" } | { kind: "link"; target: string } | { kind: "file"; bytes: Buffer; executable: boolean };

/** A folder's contents in memory, by relative path, parents first. An edit during a run cannot change it. */
export type Tree = Map<string, Entry>;

const mostEntries = 100_000;
const mostBytes = 512 * 2 ** 20;

/** A folder that is not there is empty. A link may lead only to something else in the tree. */
export function readTree(root: string): Tree {
  const tree: Tree = new Map();
  let size = 0;
  const read = (folder: string): void => {
    for (const name of readdirSync(join(root, folder)).sort()) {
      const path = join(folder, name);
      const full = join(root, path);
      const stats = lstatSync(full);
      size += stats.size;
      if (tree.size >= mostEntries || size > mostBytes) {
        throw new SetupError(
          `${root} holds over ${mostEntries} files or ${mostBytes / 2 ** 20} MiB. Every trial gets a copy, so trim it.`,
        );
      }
      if (stats.isSymbolicLink()) tree.set(path, { kind: "link", target: targetWithin(root, path) });
      else if (stats.isFile()) tree.set(path, fileEntry(readFileSync(full), (stats.mode & 0o100) !== 0));
      else if (!stats.isDirectory()) throw new SetupError(`${full} is neither a file, a folder nor a link. Remove it.`);
      else {
        tree.set(path, { kind: "folder" });
        read(path);
      }
    }
  };
  const stats = lstatSync(root, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw new SetupError(`${root} must be a folder, and not a file or a link.`);
  if (stats) read("");
  return tree;
}

function targetWithin(root: string, path: string): string {
  const link = join(root, path);
  const target = readlinkSync(link);
  const staysInside = (): boolean => {
    try {
      return isWithin(realpathSync.native(root), realpathSync.native(link));
    } catch {
      return false;
    }
  };
  if (!isAbsolute(target) && join(dirname(path), target).split(sep)[0] !== ".." && staysInside()) return target;
  throw new SetupError(`${link} links to ${target}. A link must be relative, and lead to something inside ${root}.`);
}

export const fileEntry = (content: Buffer | string, executable = false): Entry => ({
  kind: "file",
  bytes: typeof content === "string" ? Buffer.from(content) : content,
  executable,
});

/** Only for a folder that no agent has touched yet, since it would follow a link that one had left. */
export function writeTree(tree: Tree, root: string): void {
  mkdirSync(root, { recursive: true });
  for (const [path, entry] of tree) {
    const full = join(root, path);
    if (entry.kind === "folder") mkdirSync(full, { recursive: true });
    else if (entry.kind === "link") symlinkSync(entry.target, full);
    else writeFileSync(full, entry.bytes, { mode: entry.executable ? 0o755 : 0o644 });
  }
}

/** SHA-256 of plain data, which may hold trees. */
export function hashOf(data: unknown): string {
  const sha256 = (content: Buffer | string): string => createHash("sha256").update(content).digest("hex");
  const plain = (_key: string, value: unknown): unknown =>
    value instanceof Map
      ? [...(value as Tree)].map(([path, entry]) => [
          path,
          entry.kind === "file" ? [sha256(entry.bytes), entry.executable] : entry,
        ])
      : value;
  return sha256(JSON.stringify(data, plain));
}
