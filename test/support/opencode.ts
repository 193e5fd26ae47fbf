// The real opencode, pointed at a fake model.
import { npmProgram } from "./programs.ts";

export const opencodeProgram = () => npmProgram("opencode-ai@1.19.5", "opencode");

/** What it needs, beside a HOME and a PATH, to talk to this model and to nothing else. `settings` join its config. */
export function opencodeEnv(model, settings) {
  const traits = { limit: { context: 1_000_000, output: 32_000 }, cost: { input: 1, output: 2 } };
  const fake = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "dummy" },
    models: { fake: traits, other: traits },
  };
  const config = { model: "fake/fake", enabled_providers: ["fake"], provider: { fake }, share: "disabled" };
  return {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, agent: { title: { disable: true } }, ...settings }),
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // It installs its plugin library from npm at each start, and does without if that fails.
    npm_config_offline: "true",
  };
}

/** A gateway for sumeru.yaml. */
export async function opencodeGateway(model, { settings, env, ...config } = {}) {
  return {
    adapter: "acp",
    config: { command: [await opencodeProgram(), "acp"], env: { ...opencodeEnv(model, settings), ...env }, ...config },
  };
}
