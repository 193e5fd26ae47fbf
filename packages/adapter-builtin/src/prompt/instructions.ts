import { dirname, join } from "node:path";
import { isWithin } from "@sumeru/adapter-kit";
import type { Disk } from "../disk/disk.ts";
import { fileLimit, promptFile } from "./prompt-file.ts";

const names = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const totalLimit = 64 * 1024;

const upFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];

/** The git root above a folder, and the project's instruction files, nearest first. */
export async function findProject(disk: Disk, cwd: string): Promise<{ gitRoot: string | undefined; files: string[] }> {
  const above = upFrom(cwd);
  const found = new Set(await disk.existing(above.flatMap((at) => [".git", ...names].map((name) => join(at, name)))));
  const gitRoot = above.find((folder) => found.has(join(folder, ".git")));
  const folders = above.filter((folder) => isWithin(gitRoot ?? cwd, folder));
  const byName = names.map((name) => folders.map((folder) => join(folder, name)).filter((path) => found.has(path)));

  const files: string[] = [];
  for (const path of byName.find((paths) => paths.length > 0) ?? []) {
    // A cloned repository must not get a private key sent to the model by linking AGENTS.md to it.
    const real = await disk.resolve(path);
    if (isWithin(gitRoot ?? cwd, real) || /\.md$/i.test(real)) files.push(path);
  }
  return { gitRoot, files };
}

/** One section for each file. The limit on them all falls on the last. */
export async function readInstructions(disk: Disk, paths: string[]): Promise<string[]> {
  const sections: string[] = [];
  let room = totalLimit;
  for (const path of new Set(paths)) {
    const { text, bytes } = await promptFile(disk, path, Math.min(fileLimit, room));
    room -= bytes;
    if (text) sections.push(`# Instructions from ${path}\n${text}`);
  }
  return sections;
}
