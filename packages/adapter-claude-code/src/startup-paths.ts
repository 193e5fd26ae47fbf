// What Claude Code reads before its first message, so that a spare is dropped when any of it changes.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { findProgram } from "@sumeru/adapter-kit";
import type { Launch } from "@sumeru/core";
import type { Config } from "./config.ts";
import { placesOf } from "./home.ts";

const managedDir = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
/** Its folders also hold transcripts, caches and worktrees, which change all the time. So each entry is named. */
const inClaudeDir = ["rules", "skills", "commands", "agents", "output-styles", "workflows", "scheduled_tasks.json"];
const inConfigDir = [".credentials.json", "plugins/installed_plugins.json", "plugins/known_marketplaces.json"];
const maxImportDepth = 5;
/** An `@` may name a large data file, which is still watched but not searched for imports. */
const maxInstructionBytes = 2 ** 20;

export function startupPaths(config: Config, launch: Launch): string[] {
  const { userHome, configDir } = placesOf(launch);
  const folders = projectFolders(launch.cwd);
  const claudeDirs = claudeDirsOf(launch);
  const instructions = [
    ...within([...folders, managedDir], ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"]),
    ...within(claudeDirs, ["CLAUDE.md", "AGENTS.md"]),
    ...within(claudeDirs, ["rules"]).flatMap(markdownIn),
  ];
  const paths = [
    findProgram(config.command[0], launch) ?? [],
    settingsFiles(config, launch),
    withImports(instructions, userHome),
    within(claudeDirs, inClaudeDir),
    within([configDir], inConfigDir),
    within(folders, [".mcp.json"]),
    // It keeps its own memory for a project under the path of the project's root.
    folders.map((folder) => join(configDir, "projects", folder.replaceAll(/[^a-zA-Z0-9]/g, "-"), "memory/MEMORY.md")),
    [managedDir, join(userHome, ".config/anthropic")],
  ];
  return [...new Set(paths.flat())];
}

export const settingsFiles = ({ command }: Config, launch: Launch): string[] => [
  ...within(claudeDirsOf(launch), ["settings.json", "settings.local.json"]),
  join(managedDir, "managed-settings.json"),
  ...filesNamedIn(command, launch.cwd),
];

export const within = (folders: string[], names: string[]): string[] =>
  folders.flatMap((folder) => names.map((name) => join(folder, name)));

/** The folder and those above it. A git worktree also shares settings and memory with its main checkout. */
export function projectFolders(folder: string): string[] {
  const checkout = /^gitdir: (.*)\/\.git\/worktrees\//.exec(textOf(join(folder, ".git")))?.[1];
  const above = folder === dirname(folder) ? [] : projectFolders(dirname(folder));
  return [folder, ...(checkout ? [resolve(folder, checkout)] : []), ...above];
}

const claudeDirsOf = (launch: Launch): string[] => [
  placesOf(launch).configDir,
  ...within([...projectFolders(launch.cwd), managedDir], [".claude"]),
];

/** The values of the flags in a gateway's `command` that may name something to load. */
function filesNamedIn(args: string[], cwd: string): string[] {
  let flag = "";
  return args
    .flatMap((arg) => /^(--[^=]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg)
    .flatMap((arg) => {
      if (arg.startsWith("-")) flag = arg;
      else if (flag === "--add-dir") return within([resolve(cwd, arg)], ["CLAUDE.md", ".claude/skills"]);
      else if (/^--(settings|mcp-config|plugin-dir|.*-file)$/.test(flag) && !arg.startsWith("{"))
        return resolve(cwd, arg);
      return [];
    });
}

/** The files with all that they import by `@path`. What only looks like an import is a path that stays missing. */
function withImports(files: string[], userHome: string): string[] {
  const found = new Set(files);
  let level = files;
  for (let depth = 0; depth < maxImportDepth; depth++) {
    const imports = level.flatMap((file) =>
      [...textOf(file, maxInstructionBytes).matchAll(/(?:^|[\s*_>(])@((?:\\ |[^\s#*])+)/g)].map(([, path = ""]) =>
        resolve(dirname(file), path.replaceAll("\\ ", " ").replace(/^~(?=\/)/, userHome)),
      ),
    );
    level = [...new Set(imports)].filter((path) => !found.has(path) && !isFolder(path));
    for (const path of level) found.add(path);
  }
  return [...found];
}

const markdownIn = (folder: string): string[] =>
  isFolder(folder)
    ? within([folder], readdirSync(folder, { recursive: true, encoding: "utf8" })).filter((path) =>
        path.endsWith(".md"),
      )
    : [];

const isFolder = (path: string): boolean => existsSync(`${path}/`);

/** What cannot be read here, Claude Code cannot read either. */
export function textOf(path: string, maxBytes = Number.POSITIVE_INFINITY): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= maxBytes ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}
