import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { AgentHome, Launch } from "@sumeru/core";
import type { Config } from "./config.ts";

/** Where Claude Code keeps its user's files under this launch. */
export function placesOf({ cwd, env }: Launch): { userHome: string; configDir: string; stateFile: string } {
  const userHome = env.HOME ?? homedir();
  const chosen = env.CLAUDE_CONFIG_DIR ? resolve(cwd, env.CLAUDE_CONFIG_DIR) : undefined;
  return {
    userHome,
    configDir: chosen ?? join(userHome, ".claude"),
    stateFile: join(chosen ?? userHome, ".claude.json"),
  };
}

export function home(_config: Config, launch: Launch): AgentHome {
  return {
    skills: ".claude/skills",
    memory: ".claude/CLAUDE.md",
    memorySeparator: "\n\n",
    overrides: ["CLAUDE_CONFIG_DIR"],
    login: {
      files: [{ from: join(placesOf(launch).configDir, ".credentials.json"), to: ".claude/.credentials.json" }],
      env: /^(ANTHROPIC_|CLAUDE_CODE_(OAUTH_TOKEN$|USE_|SKIP_\w+_AUTH$)|AWS_|CLOUD_ML_REGION$|GOOGLE_APPLICATION_CREDENTIALS$)/,
    },
  };
}
