// The real Codex, inside Zed's ACP program for it, pointed at a fake model.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./house.ts";
import { npmProgram } from "./programs.ts";

export const codexProgram = () => npmProgram("@zed-industries/codex-acp@0.16.0", "codex-acp");

/** What it needs, beside a HOME and a PATH, to talk to this model and to nothing else. Its own files go in `home`. */
export function codexEnv(model, home = scratch()) {
  writeFileSync(
    join(home, "config.toml"),
    `# With a model that it does not know, it starts each run with a warning.
model = "gpt-5.4"
model_provider = "fake"
# Its sandbox needs bubblewrap and user namespaces, which many containers lack.
sandbox_mode = "danger-full-access"
approval_policy = "untrusted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.fake]
name = "fake"
base_url = "${model.url}/v1"
env_key = "FAKE_MODEL_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`,
  );
  return { CODEX_HOME: home, FAKE_MODEL_KEY: "dummy" };
}

/** A gateway for sumeru.yaml. */
export async function codexGateway(model, { home, env, ...config } = {}) {
  return {
    adapter: "acp",
    config: { command: [await codexProgram()], env: { ...codexEnv(model, home), ...env }, ...config },
  };
}
