import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SetupError } from "@sumeru/core";
import { YamlFile } from "@sumeru/server";
import type { z } from "zod";
import { readKnowledge } from "./knowledge.ts";
import { defaultVariant, type Scene, type Tool, type Variant } from "./scene.ts";
import { pathInScene } from "./scene-file.ts";
import { sceneSchema } from "./schema.ts";
import { fileEntry, hashOf, readTree } from "./tree.ts";

const sceneFileName = "scene.yaml";

/** The scene.yaml of each path, which is that file, its folder, or a folder of scenes. */
export function findScenes(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) => {
    if (!existsSync(path)) throw new SetupError(`There is no ${path}. Make a scene with \`sumeru scene new NAME\`.`);
    if (!statSync(path).isDirectory()) return [path];
    if (existsSync(join(path, sceneFileName))) return [join(path, sceneFileName)];
    const inside = readdirSync(path)
      .sort()
      .map((name) => join(path, name, sceneFileName))
      .filter(existsSync);
    if (inside.length === 0) throw new SetupError(`There is no ${sceneFileName} in ${path}, or in a folder within it.`);
    return inside;
  });
  return [...new Map(found.map((path) => [realpathSync(path), path])).values()];
}

/** Reports the faults of all of them at once. */
export function loadScenes(paths: readonly string[]): Scene[] {
  const scenes = new Map<string, Scene>();
  const faults: string[] = [];
  for (const path of findScenes(paths)) {
    try {
      const scene = loadScene(path);
      const namesake = scenes.get(scene.name);
      if (namesake) YamlFile.read(path).fail(["name"], `${namesake.folder} is called "${scene.name}" too`);
      scenes.set(scene.name, scene);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new SetupError(faults.join("\n"));
  return [...scenes.values()];
}

export function loadScene(path: string): Scene {
  const file = YamlFile.read(path);
  const written = file.check(sceneSchema);
  const { name, description, timeoutMs, checks } = written;
  const treeOf = (folder: string) => readTree(join(dirname(path), folder));
  const tools = written.tools.map((tool, index) => readTool(file, index, tool));
  const substance = {
    timeoutMs,
    checks,
    variants: readVariants(file, written),
    workspace: treeOf("workspace"),
    home: treeOf("home"),
    checkFiles: treeOf("checks"),
  };
  const hash = hashOf([substance, tools.map((tool) => [tool.name, tool.shipped])]);
  return {
    name,
    description: description?.trim() ?? "",
    folder: realpathSync(dirname(path)),
    hash,
    tools,
    ...substance,
    solution: treeOf("solution"),
  };
}

function readTool(file: YamlFile, index: number, written: string): Tool {
  const at = ["tools", index];
  const name = basename(written);
  const namedAt = file.describe(at, "");
  if (!written.includes("/")) return { name, shipped: null, namedAt };
  const path = pathInScene(file, at, written);
  if (!statSync(path).isFile()) file.fail(at, `${written} is a folder. Name the program.`);
  const bytes = readFileSync(path);
  if (/^#![^\n]*\r\n/.test(bytes.toString("latin1", 0, 256))) {
    file.fail(at, `${written} has Windows line ends, so it would not start. Save it with LF.`);
  }
  return { name, shipped: new Map([[name, fileEntry(bytes, true)]]), namedAt };
}

function readVariants(file: YamlFile, { task, knowledge, variants }: z.infer<typeof sceneSchema>): Variant[] {
  const base = readKnowledge(file, ["knowledge"], knowledge, { skills: [], memory: [] });
  const names = file.keysAt(["variants"]);
  // A lone variant can only be meant for comparison with the scene as it is.
  if (names.length < 2 && !names.includes(defaultVariant)) names.unshift(defaultVariant);
  return names.map((name, index) => ({
    name,
    control: index === 0 ? null : (names[0] ?? null),
    task: variants[name]?.task ?? task,
    ...readKnowledge(file, ["variants", name, "knowledge"], variants[name]?.knowledge ?? {}, base),
  }));
}
