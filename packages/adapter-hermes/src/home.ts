import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { findProgram } from "@sumeru/adapter-kit";
import type { AgentHome, Launch } from "@sumeru/core";
import { loginOf } from "./login.ts";

type Command = readonly [string, ...string[]];

const loginFiles = ["config.yaml", ".env", "auth.json"];

function rootOf({ cwd, env }: Launch): string {
  return resolve(cwd, env.HERMES_HOME?.trim() || join(env.HOME ?? homedir(), ".hermes"));
}

function profileIn([, ...args]: Command): string | undefined {
  const { values } = parseArgs({ args, options: { profile: { type: "string", short: "p" } }, strict: false });
  return typeof values.profile === "string" ? values.profile.toLowerCase() : undefined;
}

/** The folder with Hermes's settings and database: that of the profile in the command, else of the active one. */
export function homeOf(command: Command, launch: Launch): string {
  const given = rootOf(launch);
  const isProfile = basename(dirname(given)) === "profiles";
  const root = isProfile ? dirname(dirname(given)) : given;
  const active = join(root, "active_profile");
  const profile =
    profileIn(command) ?? (isProfile ? basename(given) : existsSync(active) && readFileSync(active, "utf8").trim());
  return profile && profile !== "default" ? join(root, "profiles", profile) : root;
}

/** It reads the folder's instructions only at the first message. */
export function startupPaths(command: Command, launch: Launch): string[] {
  const home = homeOf(command, launch);
  return [
    findProgram(command[0], launch) ?? [],
    join(rootOf(launch), "active_profile"),
    [...loginFiles, "SOUL.md", "memories", "skills", "plugins", "hooks"].map((name) => join(home, name)),
  ].flat();
}

export function agentHome(command: Command, launch: Launch): AgentHome {
  const profile = profileIn(command) ?? "default";
  const folder = profile === "default" ? ".hermes" : join(".hermes", "profiles", profile);
  return {
    skills: join(folder, "skills"),
    memory: join(folder, "memories", "MEMORY.md"),
    memorySeparator: "\n§\n",
    overrides: ["HERMES_HOME"],
    login: loginOf(homeOf(command, launch), folder),
  };
}
