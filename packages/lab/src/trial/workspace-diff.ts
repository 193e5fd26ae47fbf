// The workspace is the agent's work, and this code runs outside the sandbox. So it follows no link, opens nothing but
// plain files, and starts no program: git, for one, would obey a .git/config that the agent wrote.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { formatPatch, structuredPatch } from "diff";
import type { Entry, Tree } from "../scene/tree.ts";

const mostEntries = 200_000;
const mostFileBytes = 2 ** 20;
const mostDiffLength = 8 * 2 ** 20;
const generated = new Set([".git", "node_modules", "__pycache__", ".venv"]);

/** An entry, or the words for one whose content is not shown. */
type Found = Entry | { kind: "other"; what: string };

/** A unified diff from the seed to what the workspace holds now. Call it only once the agent has gone. */
export async function workspaceDiff(seed: Tree, workspace: string, mask: (text: string) => string): Promise<string> {
  const seen = new Set<string>();
  const unopened = new Set<string>();
  let diff = "";
  const isFull = (): boolean => seen.size >= mostEntries || diff.length > mostDiffLength;

  const visit = async (folder: string): Promise<void> => {
    let names: string[] = [];
    try {
      names = readdirSync(join(workspace, folder));
    } catch {
      unopened.add(folder);
      diff += note(folder, "cannot be read");
    }
    for (const name of names.sort()) {
      if (isFull()) return;
      // Reading in this thread is several times faster, but other trials' streams must go on.
      if (seen.size % 100 === 99) await nextTick();
      const path = join(folder, name);
      const before = seed.get(path);
      const after = look(join(workspace, path), before);
      seen.add(path);
      diff += change(path, before, after, mask);
      if (after.kind !== "folder") continue;
      if (generated.has(name)) unopened.add(path);
      else await visit(path);
    }
  };
  await visit(".");
  for (const [path, before] of seed) {
    if (unopened.has(dirname(path))) unopened.add(path);
    else if (!seen.has(path) && !isFull()) diff += change(path, before, undefined, mask);
  }
  return mask(diff) + (isFull() ? "# There is too much to show the rest.\n" : "");
}

function look(path: string, before: Entry | undefined): Found {
  try {
    const stats = lstatSync(path);
    if (stats.isDirectory()) return { kind: "folder" };
    if (stats.isSymbolicLink()) return { kind: "link", target: readlinkSync(path) };
    if (!stats.isFile()) return { kind: "other", what: "a pipe or socket" };
    const mayBeUnchanged = before?.kind === "file" && before.bytes.length === stats.size;
    if (stats.size > mostFileBytes && !mayBeUnchanged) return { kind: "other", what: `a file of ${stats.size} bytes` };
    const bytes = readFileSync(path);
    return { kind: "file", bytes, executable: (stats.mode & 0o100) !== 0 };
  } catch {
    return { kind: "other", what: "unreadable" };
  }
}

const note = (path: string, words: string): string => `# ${`${path}: ${words}`.replaceAll(/\p{Cc}/gu, "?")}\n`;

function change(
  path: string,
  before: Found | undefined,
  after: Found | undefined,
  mask: (text: string) => string,
): string {
  if (before?.kind === "file" && after?.kind === "file" && before.bytes.equals(after.bytes)) {
    return before.executable === after.executable
      ? ""
      : note(path, after.executable ? "made executable" : "no longer executable");
  }
  const [from, to] = [textOf(before), textOf(after)];
  if (from !== null && to !== null && from !== to) {
    const names = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"] as const;
    const patch = structuredPatch(...names, mask(from), mask(to), undefined, undefined, { context: 3, timeout: 1000 });
    return patch
      ? formatPatch(patch, { includeIndex: false, includeUnderline: false, includeFileHeaders: true })
      : note(path, "rewritten");
  }
  const [was, is] = [describe(before), describe(after)];
  if (was === is) return after?.kind === "file" ? note(path, `changed, and still ${is}`) : "";
  const isPlainFolder =
    [before, after].every((side) => !side || side.kind === "folder") && !generated.has(basename(path));
  return isPlainFolder ? "" : note(path, `was ${was}, is ${is}`);
}

/** Null unless it is text. What is not there is empty. */
function textOf(found: Found | undefined): string | null {
  if (!found) return "";
  return found.kind === "file" && found.bytes.length <= mostFileBytes && !found.bytes.includes(0)
    ? found.bytes.toString()
    : null;
}

function describe(found: Found | undefined): string {
  switch (found?.kind) {
    case undefined:
      return "absent";
    case "folder":
      return "a folder";
    case "link":
      return `a link to ${found.target}`;
    case "file":
      return `a file of ${found.bytes.length} bytes`;
    case "other":
      return found.what;
  }
}
