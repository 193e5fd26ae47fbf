// The real Gemini CLI, pointed at a fake model.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./house.ts";
import { npmProgram } from "./programs.ts";

export const geminiProgram = () => npmProgram("@google/gemini-cli@0.72.0", "gemini");

/** What it needs, beside a PATH, to talk to this model and to nothing else. Its own files go under `home`. */
export function geminiEnv(model, home = scratch()) {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    // With the default, "auto", it first asks one model which other to use.
    model: { name: "gemini-2.5-flash" },
  };
  mkdirSync(join(home, ".gemini"), { recursive: true });
  writeFileSync(join(home, ".gemini", "settings.json"), JSON.stringify(settings));
  return {
    GEMINI_CLI_HOME: home,
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: model.url,
    // It would start itself a second time, with a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}

/** A gateway for sumeru.yaml. */
export async function geminiGateway(model, { home, env, ...config } = {}) {
  return {
    adapter: "acp",
    config: { command: [await geminiProgram(), "--acp"], env: { ...geminiEnv(model, home), ...env }, ...config },
  };
}
