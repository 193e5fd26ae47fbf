import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expandHome } from "@sumeru/server";

/** A file or folder that ships in the package, such as `scenes`. All bundled code runs from dist/. */
export const shipped = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const shippedConfig = shipped("sumeru.yaml");

/** The file that was named, else the current folder's, else the shipped defaults. */
export function configFile(named: string | undefined): string {
  return named ?? ["sumeru.yaml", "sumeru.yml"].find(existsSync) ?? shippedConfig;
}

export function dataDirectory(named: string | undefined): string {
  return resolve(expandHome(named || process.env.SUMERU_DATA_DIR || "~/.sumeru"));
}
