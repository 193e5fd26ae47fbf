import { join, resolve } from "node:path";
import type { Launch } from "@sumeru/core";

/** A path as the model wrote it, made absolute as a shell would. */
export function absolute(path: string, { cwd, env }: Launch): string {
  return env.HOME && /^~(\/|$)/.test(path) ? join(env.HOME, path.slice(1)) : resolve(cwd, path);
}
