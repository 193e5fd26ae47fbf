// What Claude Code learns at its start that no file's times would show.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import type { Launch } from "@sumeru/core";
import type { Config } from "./config.ts";
import { placesOf } from "./home.ts";
import { pluginFiles } from "./plugins.ts";
import { projectFolders, settingsFiles, textOf, within } from "./startup-paths.ts";

/** A repository that takes longer gains little from a spare. */
const gitLimitMs = 1000;

/** Null if a spare could be stale without any sign of it. */
export async function startupState(config: Config, launch: Launch): Promise<string | null> {
  // Such a hook may tell the model anything, and should not run for a session that may never come.
  const withHooks = [...settingsFiles(config, launch), ...pluginFiles(config, launch)];
  if (withHooks.some((file) => textOf(file).includes('"SessionStart"'))) return null;
  try {
    const state = [await gitStatus(launch), chosenIn(placesOf(launch).stateFile, launch), new Date().toDateString()];
    return createHash("sha256").update(JSON.stringify(state)).digest("hex");
  } catch {
    return null;
  }
}

/** The model is told the branch, the changed files and the last commits. */
async function gitStatus({ cwd, env, wrapper }: Launch): Promise<string> {
  if (!within(projectFolders(cwd), [".git"]).some(existsSync)) return "";
  const git = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", "status", "--porcelain=v2", "--branch"];
  const [program = "", ...args] = [...wrapper, ...git];
  return (await promisify(execFile)(program, args, { cwd, env, timeout: gitLimitMs })).stdout;
}

/** Every Claude Code process rewrites this file, but only its account, MCP servers and trust decide anything. */
function chosenIn(stateFile: string, { cwd }: Launch): unknown[] {
  const { projects, oauthAccount, ...user } = JSON.parse(textOf(stateFile) || "{}");
  const decisive =
    /^(primaryApiKey|mcpServers|(en|dis)abledMcp\w+|allowedTools|hasTrustDialogAccepted|hasClaudeMd\w+)$/;
  const choices = [user, ...projectFolders(cwd).map((folder) => projects?.[folder] ?? {})].map((scope) =>
    // It fills in empty defaults as it goes.
    Object.entries(scope).filter(
      ([key, value]) => decisive.test(key) && !/^(\[]|{}|false)$/.test(JSON.stringify(value)),
    ),
  );
  return [oauthAccount?.accountUuid, oauthAccount?.organizationUuid, choices];
}
