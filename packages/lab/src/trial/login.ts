import { readFileSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type AgentHome, SetupError } from "@sumeru/core";
import type { GatewayConfig } from "@sumeru/server";
import { type Setting, settingsIn, settingsInFile } from "./settings.ts";

/** All that a trial's agent gets of the user's own. */
export interface Login {
  env: Record<string, string>;
  /** By their place relative to HOME. */
  files: Map<string, string>;
  /** Files that variables name, such as a certificate. */
  namedFiles: string[];
  /** What all of these, and the gateway's config, say. */
  settings: Setting[];
}

const networkVariable = /^((https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(REQUESTS|CURL)_CA_BUNDLE)$/i;

/** Whether a variable would lead out of the trial's own folders, as CODEX_HOME does from `.codex/skills`. */
function leadsAway(name: string, home: AgentHome | undefined): boolean {
  if (/^(HOME|PATH|PWD|TMPDIR|XDG_\w+)$/.test(name) || home?.overrides.includes(name)) return true;
  const program = /^([A-Z]+)_(\w+_)?(HOME|DIR)$/.exec(name)?.[1]?.toLowerCase();
  return program !== undefined && home?.skills.split(/\W/).includes(program) === true;
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export function readLogin(gateway: GatewayConfig, home: AgentHome | undefined): Login {
  const config = settingsIn(gateway.config);
  const isWanted = (name: string): boolean =>
    name in gateway.settings.env ||
    config.some(([key, value]) => key.endsWith("Env") && value === name) ||
    networkVariable.test(name) ||
    home?.login.env.test(name) === true;
  const env = Object.fromEntries(
    Object.entries(gateway.env).filter(([name]) => isWanted(name) && !leadsAway(name, home)),
  );
  const present = home?.login.files.filter(({ from }) => isFile(from)) ?? [];
  const files = new Map(present.map(({ from, to, keep }) => [to, read(from, keep)]));
  const namedFiles = Object.values(env).filter((value) => isAbsolute(value) && !value.includes(":") && isFile(value));
  const credentials = Object.entries(env).flatMap(([name, path]) =>
    /CREDENTIALS/.test(name) && namedFiles.includes(path) ? read(path) : [],
  );
  const settings = [...config, ...settingsIn(env), ...[...files.values(), ...credentials].flatMap(settingsInFile)];
  return { env, files, namedFiles, settings };
}

function read(path: string, keep = (text: string): string => text): string {
  try {
    return keep(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    // A parser's own message would quote the file.
    const cause = (error as NodeJS.ErrnoException).syscall
      ? (error as NodeJS.ErrnoException).code
      : "it does not parse";
    throw new SetupError(`Cannot read the agent's login from ${path}: ${cause}.`);
  }
}
