import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "@sumeru/core";
import type { KeyPath, YamlFile } from "@sumeru/server";
import { parse, stringify } from "yaml";
import type { Skill, Variant } from "./scene.ts";
import { pathInScene, textAt } from "./scene-file.ts";
import { type KnowledgeEntries, nameSchema, type SkillEntry } from "./schema.ts";
import { fileEntry, readTree, type Tree } from "./tree.ts";

export type Knowledge = Pick<Variant, "skills" | "memory" | "recall">;

/** A list that is given replaces the inherited one. */
export function readKnowledge(file: YamlFile, at: KeyPath, entries: KnowledgeEntries, inherited: Knowledge): Knowledge {
  const skills = entries.skills?.map((entry, index) => readSkill(file, [...at, "skills", index], entry));
  for (const [index, { name }] of skills?.entries() ?? []) {
    if (skills?.findIndex((skill) => skill.name === name) !== index) {
      file.fail([...at, "skills", index], `there are two skills called "${name}"`);
    }
  }
  const texts = (key: "memory" | "recall") =>
    entries[key]?.map(({ file: path = "", text }, index) => {
      const here = [...at, key, index];
      return (text ?? textAt(file, here, pathInScene(file, here, path))).trim();
    });
  return {
    skills: skills ?? inherited.skills,
    memory: texts("memory") ?? inherited.memory,
    recall: texts("recall") ?? inherited.recall,
  };
}

function readSkill(file: YamlFile, at: KeyPath, entry: SkillEntry): Skill {
  const { text, files, fileName } = sourceOf(file, at, entry);
  const [, head = "", body = text] = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)(.*)$/s.exec(text) ?? [];
  let written: Record<string, unknown>;
  try {
    written = { ...parse(head) };
  } catch (error) {
    return file.fail(at, `the skill's front matter is not YAML, so an agent would skip it: ${messageOf(error)}`);
  }
  const name = nameSchema.safeParse(entry.name ?? written.name ?? fileName ?? `skill-${Number(at.at(-1)) + 1}`).data;
  if (!name) file.fail(at, "the name in the skill's front matter must be text that can name a folder");
  // Agents list a skill by these two, and only then decide whether to read it.
  const description = entry.description ?? written.description ?? /[^#\s].*/.exec(body)?.[0];
  if (!description) file.fail(at, "the skill is empty");
  const isComplete = name === written.name && description === written.description;
  const front = stringify({ ...written, name, description }, { lineWidth: 0 });
  return { name, files: files.set("SKILL.md", fileEntry(isComplete ? text.trimStart() : `---\n${front}---\n${body}`)) };
}

function sourceOf(file: YamlFile, at: KeyPath, entry: SkillEntry): { text: string; files: Tree; fileName?: string } {
  if (entry.file === undefined) return { text: entry.text ?? "", files: new Map() };
  const path = pathInScene(file, at, entry.file);
  if (statSync(path).isFile()) {
    const isInOwnFolder = basename(path) === "SKILL.md" && !existsSync(join(dirname(path), "scene.yaml"));
    if (isInOwnFolder) return sourceOf(file, at, { file: dirname(entry.file) });
    return { text: textAt(file, at, path), files: new Map(), fileName: basename(path).replace(/\.\w+$/, "") };
  }
  const files = readTree(path);
  if (!files.has("SKILL.md")) file.fail(at, `${entry.file} has no SKILL.md. Name each skill's own folder.`);
  return { text: textAt(file, at, join(path, "SKILL.md")), files, fileName: basename(path) };
}
