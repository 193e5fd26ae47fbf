import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { isWithin } from "@sumeru/adapter-kit";
import { SumeruError } from "@sumeru/core";
import { expandHome } from "../config/yaml-file.ts";

/** The real path of a folder that exists and lies within the workspace root, if there is one. */
export function checkFolder(path: string, workspaceRoot: string | undefined): string {
  let real: string;
  try {
    real = realpathSync.native(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const fault = code === "ENOENT" ? "does not exist. Create it, or name another." : `cannot be opened (${code}).`;
    throw new SumeruError("invalid_cwd", `The folder ${path} ${fault}`);
  }
  if (workspaceRoot && !isWithin(workspaceRoot, real)) {
    throw new SumeruError("invalid_cwd", `The folder ${path} is outside the workspaceRoot, ${workspaceRoot}.`);
  }
  if (!statSync(real).isDirectory()) throw new SumeruError("invalid_cwd", `${path} is a file. Name a folder.`);
  return real;
}

/** The path on this machine of the folder that a caller asks for. The longest prefix in `pathMap` wins. */
export function localPath(asked: string, pathMap: Record<string, string>, workspaceRoot: string | undefined): string {
  const slashed = (path: string): string => `${path.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  const [mapping] = Object.entries(pathMap)
    .filter(([theirs]) => slashed(asked).startsWith(slashed(theirs)))
    .sort(([a], [b]) => b.length - a.length);
  if (mapping) return join(mapping[1], slashed(asked).slice(slashed(mapping[0]).length));

  const path = expandHome(asked);
  if (isAbsolute(path)) return path;
  if (workspaceRoot) return resolve(workspaceRoot, path);
  throw new SumeruError(
    "invalid_cwd",
    `The folder ${asked} is relative, and the house has no workspaceRoot. Give a full path.`,
  );
}
