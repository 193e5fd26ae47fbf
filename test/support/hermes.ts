// The real Hermes Agent, pointed at a fake model.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { scratch } from "./house.ts";
import { pythonProgram } from "./programs.ts";

/** Null if it cannot be installed. */
export const hermesProgram = () => pythonProgram("hermes-agent[acp]==0.19.0", "hermes");

/** Makes a HERMES_HOME whose Hermes talks to this model and to nothing else. `settings` go into its config.yaml. */
export function hermesHome(model, { folder = scratch(), settings } = {}) {
  const config = {
    model: {
      provider: "custom",
      base_url: `${model.url}/v1`,
      api_key: "dummy",
      api_mode: "chat_completions",
      default: "fake",
      context_length: 1_000_000,
    },
    agent: { api_max_retries: 1 },
    security: { tirith_enabled: false, allow_lazy_installs: false },
    model_catalog: { enabled: false },
    // Each of these would ask the model on the side.
    approvals: { mode: "manual" },
    auxiliary: { title_generation: { enabled: false } },
    memory: { nudge_interval: 0 },
    skills: { creation_nudge_interval: 0 },
    ...settings,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.yaml"), stringify(config));
  // A fresh copy of this catalogue is the only thing that stops Hermes from fetching it.
  writeFileSync(join(folder, "models_dev_cache.json"), JSON.stringify({ none: { models: {} } }));
  return folder;
}

/** A gateway for sumeru.yaml. */
export async function hermesGateway(model, { settings, env, ...config } = {}) {
  return {
    adapter: "hermes",
    config: {
      command: [await hermesProgram(), "acp"],
      env: { HERMES_HOME: hermesHome(model, { settings }), ...env },
      ...config,
    },
  };
}
