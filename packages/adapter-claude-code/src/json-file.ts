import { readFileSync, statSync } from "node:fs";

/** One of Claude Code's files of settings. Undefined if it is missing or broken, and then Claude Code ignores it too. */
export function jsonIn<Content extends object>(file: string): Content | undefined {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
    return Object(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch {
    return undefined;
  }
}
