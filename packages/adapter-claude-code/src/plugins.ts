import { join } from "node:path";
import type { Launch } from "@sumeru/core";
import type { Config } from "./config.ts";
import { placesOf } from "./home.ts";
import { jsonIn } from "./json-file.ts";
import { settingsFiles, within } from "./startup-paths.ts";

interface Installed {
  plugins?: Record<string, { installPath?: string }[]>;
}

/** The files in which plugins declare their hooks: the installed ones, and those that `command` names. */
export function pluginFiles(config: Config, launch: Launch): string[] {
  const { plugins } = jsonIn<Installed>(join(placesOf(launch).configDir, "plugins/installed_plugins.json")) ?? {};
  const installed = Object.values(plugins ?? {})
    .flat()
    .flatMap(({ installPath }) => installPath ?? []);
  return within([...installed, ...settingsFiles(config, launch)], ["hooks/hooks.json", ".claude-plugin/plugin.json"]);
}
