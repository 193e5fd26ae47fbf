import type { Launch } from "@sumeru/core";
import type { Config } from "./config.ts";

type Environment = Launch["env"];

export function keyOf({ apiKeyEnv }: Config, env: Environment): string | undefined {
  return apiKeyEnv && env[apiKeyEnv]?.trim();
}

/** Why the key cannot be used, or null. */
export function keyFault(config: Config, env: Environment): string | null {
  const key = keyOf(config, env);
  if (!config.apiKeyEnv || /^[ -~]+$/.test(key ?? "")) return null;
  const fault = key ? "holds a character that no key has. Copy the key again" : "is not set. Export it";
  return `The variable ${config.apiKeyEnv}, which apiKeyEnv names, ${fault} before you start.`;
}

/** The environment for commands: without this model's key, under any name, and without any other API key. */
export function withoutKeys(config: Config, env: Environment): Environment {
  const key = keyOf(config, env);
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => !/API_?KEY$/i.test(name) && value.trim() !== key),
  );
}
