import { basename, dirname, join } from "node:path";
import { parseDocument } from "yaml";
import type { Disk } from "../disk/disk.ts";
import { promptFile } from "./prompt-file.ts";

/** The Agent Skills format allows no longer one. */
const descriptionLength = 1024;

interface Skill {
  /** Its entry in the system prompt. The model reads the rest when it needs it. */
  line: string;
  /** With symlinks resolved. */
  folder: string;
}

export async function findSkills(disk: Disk, folder: string): Promise<Skill[]> {
  const candidates = (await disk.list(folder)).sort().map((name) => join(folder, name, "SKILL.md"));
  const skills: Skill[] = [];
  for (const path of await disk.existing(candidates)) {
    const [{ text }, real] = await Promise.all([promptFile(disk, path), disk.resolve(dirname(path))]);
    skills.push({ line: `- ${basename(dirname(path))} (${path}): ${descriptionOf(text)}`, folder: real });
  }
  return skills;
}

function descriptionOf(text: string): string {
  const [, front = "", body = text] = /^--- *\n(.*?)\n---(.*)/s.exec(text) ?? [];
  const parsed = parseDocument(front).get("description");
  // People write a colon in a description without the quotes that YAML wants for it.
  const described = typeof parsed === "string" ? parsed : /^description:(.+)/im.exec(front)?.[1];
  const description = described ?? body.trim().split("\n", 1).join("");
  return description.replaceAll(/\s+/g, " ").trim().slice(0, descriptionLength).toWellFormed();
}
