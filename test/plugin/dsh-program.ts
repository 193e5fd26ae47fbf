// The real DeepSeek Harness, on the Node 22 that it needs.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { installOnce, npmProgram } from "../support/programs.ts";

const version = "0.1.0-rc.8";
/** npm takes many minutes to work out this version's peers, so they are named. */
const peers = `anonymous-user-id atomic-write bash-local code-runtime compaction fs invariants output-retention sandbox
  scope session-telemetry session-title-llm shell spill subagent-in-process-driver timeout workflow`.split(/\s+/);
/** It does not start on the later versions that its ranges allow. */
const framework = `cordis@4.0.1 cordis-plugin-group@1.0.1 cordis-plugin-hmr@1.0.16 cordis-plugin-include@1.0.6
  cordis-plugin-loader@1.0.2 cordis-plugin-timer@1.1.3`.split(/\s+/);

export async function dshProgram() {
  const node = await npmProgram("node@22.24.0", "node");
  const specs = [`dsh@${version}`, ...peers.map((name) => `dsh-${name}@${version}`), ...framework];
  const folder = await installOnce(`@deepseek-ai/dsh@${version}`, async (cwd) => {
    writeFileSync(join(cwd, "package.json"), "{}");
    const flags = ["--prefix", cwd, "--no-audit", "--no-fund", "--legacy-peer-deps"];
    const env = { PATH: `${dirname(node)}:${process.env.PATH}` };
    await execa("npm", ["install", ...flags, ...specs.map((spec) => `@deepseek-ai/${spec}`)], { cwd, env });
  });
  return [node, join(folder, "node_modules", ".bin", "dsh")];
}
