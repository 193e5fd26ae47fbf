// What Hermes needs to reach its model from another HOME. Its settings also hold instructions, skill folders, memory
// providers, MCP servers and the tokens of chat services, and those stay behind.
import { join } from "node:path";
import { withoutRenewal } from "@sumeru/adapter-acp";
import type { AgentHome } from "@sumeru/core";
import { parse } from "yaml";

const providers = `ALIBABA_CODING_PLAN ANTHROPIC ARCEE ARCEEAI AZURE_FOUNDRY BEDROCK COPILOT_API CUSTOM DASHSCOPE
  DEEPINFRA DEEPSEEK FIREWORKS GEMINI GLM GMI GOOGLE HERMES_QWEN HF KILOCODE KIMI KIMI_CN KIMI_CODING LM MINIMAX
  MINIMAX_CN NOUS NOVITA NVIDIA OLLAMA OPENAI OPENCODE_GO OPENCODE_ZEN OPENROUTER QWEN STEPFUN TOKENHUB UPSTAGE XAI
  XIAOMI ZAI Z_AI`.split(/\s+/);
const loginVariable = new RegExp(
  `^(${providers.join("|")})_(API_KEY|BASE_URL)$|^(ANTHROPIC|HF|COPILOT_GITHUB|CLAUDE_CODE_OAUTH)_TOKEN$`,
);

const modelSettings = `model providers custom_providers fallback_providers fallback_model credential_pool_strategies
  provider_routing openrouter bedrock vertex auxiliary delegation compression prompt_caching model_catalog network
  security approvals _config_version`.split(/\s+/);
const agentSettings = ["max_turns", "api_max_retries", "service_tier", "reasoning_effort", "reasoning_overrides"];

export function loginOf(home: string, to: string): AgentHome["login"] {
  const files = [
    { name: "config.yaml", keep: keepModelSettings },
    { name: ".env", keep: keepLoginVariables },
    { name: "auth.json", keep: withoutRenewal },
    // Without its catalogue of models, each start would fetch it.
    { name: "models_dev_cache.json" },
  ];
  return {
    files: files.map(({ name, keep }) => ({ from: join(home, name), to: join(to, name), keep })),
    env: loginVariable,
  };
}

function keepModelSettings(text: string): string {
  const pick = (from: object | null, keys: string[]): object =>
    Object.fromEntries(Object.entries(from ?? {}).filter(([key]) => keys.includes(key)));
  const settings = parse(text, { version: "1.1", uniqueKeys: false });
  return JSON.stringify({ ...pick(settings, modelSettings), agent: pick(settings?.agent, agentSettings) });
}

function keepLoginVariables(text: string): string {
  const isLogin = (line: string): boolean => loginVariable.test(/^\s*(?:export\s+)?(\w+)\s*=/.exec(line)?.[1] ?? "");
  return text.split("\n").filter(isLogin).join("\n");
}
