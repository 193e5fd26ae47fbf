import { readFileSync, realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { isWithin } from "@sumeru/adapter-kit";
import { messageOf } from "@sumeru/core";
import type { KeyPath, YamlFile } from "@sumeru/server";

/** The real path of what a key of scene.yaml names for the agent. */
export function pathInScene(file: YamlFile, at: KeyPath, path: string): string {
  const folder = file.resolvePath(".");
  const leaves = (): never => file.fail(at, `${path} leaves the scene's folder. Copy it into ${dirname(file.path)}.`);
  if (!isWithin(folder, file.resolvePath(path))) leaves();
  let real: string;
  try {
    real = realpathSync.native(file.resolvePath(path));
  } catch {
    const hint = at.includes("knowledge") ? ". If that is the text itself, put `text:` before it." : "";
    return file.fail(at, `there is no ${path} in ${dirname(file.path)}${hint}`);
  }
  const [top = ""] = relative(realpathSync.native(folder), real).split(sep);
  if (top === "..") leaves();
  if (["", "checks", "solution"].includes(top))
    file.fail(at, `${path} would show the agent the checks or the solution`);
  return real;
}

/** Without the BOM and the CRs, with which an agent would not find a skill's front matter. */
export function textAt(file: YamlFile, at: KeyPath, path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replaceAll(/\r\n?/g, "\n");
  } catch (error) {
    return file.fail(at, `cannot read ${path} as UTF-8 text: ${messageOf(error)}`);
  }
}
