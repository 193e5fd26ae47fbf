// The real Claude Code, pointed at a fake model.
import { npmProgram } from "./programs.ts";

export const claudeProgram = () => npmProgram("@anthropic-ai/claude-code@2.1.358", "claude");

/** What it needs, beside a HOME and a PATH, to talk to this model and to nothing else. */
export const claudeEnv = (model) => ({
  ANTHROPIC_API_KEY: "dummy",
  ANTHROPIC_BASE_URL: model.url,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
});

/** A gateway for sumeru.yaml. */
export async function claudeGateway(model, { env, ...config } = {}) {
  return {
    adapter: "claude-code",
    config: { command: [await claudeProgram()], env: { ...claudeEnv(model), ...env }, ...config },
  };
}
