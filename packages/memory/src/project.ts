import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { SumeruError } from "@sumeru/core";

/** What a request's `project` stands for. A folder need not exist any more. */
export function resolveProject(asked: string): { project: string; folder?: string } {
  if (/^\.\.?(\/|$)/.test(asked)) {
    throw new SumeruError("invalid_request", `project: ${asked} is relative. Give a full path, or a plain name.`);
  }
  const path = asked.replace(/^~(?=\/|$)/, homedir);
  if (!isAbsolute(path)) return { project: asked.normalize() };
  const folder = realPath(resolve(path));
  return { project: projectOfFolder(folder), folder };
}

/** The git root of a real path, which a repository's worktrees share. Outside a repository, the folder itself. */
export function projectOfFolder(folder: string): string {
  for (let root = folder; ; root = dirname(root)) {
    if (existsSync(join(root, ".git", "HEAD"))) return root;
    const link = /^gitdir: (.+)/.exec(textOf(join(root, ".git")))?.[1];
    if (link) return mainTreeOf(resolve(root, link)) ?? root;
    if (dirname(root) === root) return folder;
  }
}

/** Only a worktree's git folder names a common one. A submodule's does not, so it is a project of its own. */
function mainTreeOf(gitFolder: string): string | undefined {
  const common = textOf(join(gitFolder, "commondir"));
  if (!common) return undefined;
  const repository = realPath(resolve(gitFolder, common));
  return basename(repository) === ".git" ? dirname(repository) : repository;
}

/** Every new session asks for its project, and none may fail for a file that cannot be read. */
function textOf(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8").trim() : "";
  } catch {
    return "";
  }
}

const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
