import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { AgentHome, Launch } from "@sumeru/core";
import type { Config } from "./config.ts";
import { jsonIn } from "./json-file.ts";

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

const directLogin = /^(ANTHROPIC_|CLAUDE_CODE_OAUTH_TOKEN$)/;
const cloudLogin = new RegExp(
  `${directLogin.source}|^(CLAUDE_CODE_(USE_|SKIP_\\w+_AUTH$)|AWS_|VERTEX_REGION_|CLOUD_ML_REGION$|GOOGLE_APPLICATION_CREDENTIALS$)`,
);
const cloudSwitch = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_(AWS|GOOGLE_CLOUD))=(1|true|yes|on)$/i;

export function home(_config: Config, launch: Launch): AgentHome {
  const { configDir, stateFile } = placesOf(launch);
  const settings = join(configDir, "settings.json");
  const variables = Object.entries({ ...launch.env, ...jsonIn<{ env?: object }>(settings)?.env });
  // Otherwise the user's cloud credentials are for something else, and no trial may have them.
  const env = variables.some((variable) => cloudSwitch.test(variable.join("="))) ? cloudLogin : directLogin;
  return {
    skills: ".claude/skills",
    memory: ".claude/CLAUDE.md",
    memorySeparator: "\n\n",
    overrides: ["CLAUDE_CONFIG_DIR"],
    login: {
      files: [
        { from: join(configDir, ".credentials.json"), to: ".claude/.credentials.json", keep: keepAccessToken },
        { from: settings, to: ".claude/settings.json", keep: (text) => keepModelSettings(text, env) },
        { from: stateFile, to: ".claude.json", keep: keepApiKey },
      ],
      env,
    },
  };
}

/** A copy that renewed its token would leave the user's own login with a spent one. */
function keepAccessToken(text: string): string {
  const { claudeAiOauth } = JSON.parse(text);
  return JSON.stringify({ claudeAiOauth: claudeAiOauth && { ...claudeAiOauth, refreshToken: null } });
}

function keepModelSettings(text: string, loginVariable: RegExp): string {
  const { model, env } = JSON.parse(text);
  const login = Object.entries(env ?? {}).filter(([name]) => loginVariable.test(name));
  return JSON.stringify({ model, env: Object.fromEntries(login) });
}

function keepApiKey(text: string): string {
  return JSON.stringify({ primaryApiKey: JSON.parse(text).primaryApiKey });
}
