import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import type { Launch } from "@sumeru/core";
import { z } from "zod";

/** A gateway's `command`. No shell reads it, so it is a list and never one string. */
export const commandSchema = z.tuple([z.string("must start with the program").min(1)], z.string(), {
  error: 'must be a list of the program and its arguments, such as ["my-agent", "--flag"]',
});

/** The file that `name` would start under this launch, or null. */
export function findProgram(name: string, { cwd, env }: Pick<Launch, "cwd" | "env">): string | null {
  const folders = name.includes("/") ? ["."] : (env.PATH ?? "/usr/bin:/bin").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(cwd, folder, name)).find(isProgram) ?? null;
}

/** An adapter's `unavailable`, for an agent that is the first word of its `command`. */
export function unlessInstalled(howToInstall: string) {
  return ({ command: [program] }: { command: z.infer<typeof commandSchema> }, launch: Launch): string | null =>
    findProgram(program, launch)
      ? null
      : `The program ${program} was not found. ${howToInstall}, or give its full path in this gateway's config.command.`;
}

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
