import { join } from "node:path";
import type { Launch } from "@sumeru/core";
import type { Disk } from "../disk/disk.ts";
import { homeFiles } from "./home-files.ts";
import { findProject, readInstructions } from "./instructions.ts";
import { promptFile } from "./prompt-file.ts";
import { findSkills } from "./skills.ts";

const role = `You are a coding agent on the user's machine. Use your tools to do what the user asks, and check your work.
Read a file before you change it. When you are done, say briefly what you did, in the user's language.
If a call is denied, do not look for another way to the same end.
Text such as [secret:NAME] stands for a value that is hidden from you: never write it over the real value.
Where instructions below disagree, the earlier file wins.`;

/** The same files give the same text, so that the provider's cache holds. What sessions share comes first. */
export async function systemPrompt(
  { cwd, env: { HOME } }: Launch,
  disk: Disk,
  firstDay: string,
): Promise<{ system: string; skillFolders: string[] }> {
  const inHome = async (file: string) => (HOME ? disk.existing([join(HOME, file)]) : []);
  const [project, global, [memoryFile], skills] = await Promise.all([
    findProject(disk, cwd),
    inHome(homeFiles.instructions),
    inHome(homeFiles.memory),
    HOME ? findSkills(disk, join(HOME, homeFiles.skills)) : [],
  ]);
  const memory = memoryFile && (await promptFile(disk, memoryFile)).text;
  const skillLines = skills.map(({ line }) => line).join("\n");
  const sections = [
    role,
    skillLines && `# Skills\nWhen a task fits a skill, read its file first and follow it.\n${skillLines}`,
    ...(await readInstructions(disk, [...project.files, ...global])),
    memory && `# Your memory, from ${memoryFile}\n${memory}`,
    `# Environment
Folder: ${cwd}
Git repository: ${project.gitRoot ? `yes, at ${project.gitRoot}` : "no"}
Platform: ${process.platform}
Date: ${firstDay}`,
  ];
  return { system: sections.filter(Boolean).join("\n\n"), skillFolders: skills.map(({ folder }) => folder) };
}
