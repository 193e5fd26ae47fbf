import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadScenes, type Scene } from "@sumeru/lab";
import { shipped } from "../config-file.ts";

export const ownScenes = "scenes";

/** A name that is no path is looked for among the user's own scenes, and then among the shipped ones. */
export function findScenes(paths: string[]): Scene[] {
  if (paths.length === 0) return loadScenes([existsSync(ownScenes) ? ownScenes : shipped("scenes")]);
  const isScene = (folder: string): boolean => existsSync(join(folder, "scene.yaml"));
  const placesOf = (name: string): string[] =>
    name.includes("/") ? [] : [name, join(ownScenes, name), shipped(`scenes/${name}`)];
  return loadScenes(paths.map((path) => placesOf(path).find(isScene) ?? path));
}
