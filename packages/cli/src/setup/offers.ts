import { type Endpoint, providersWithKeys } from "@sumeru/adapter-builtin/offer";
import { findProgram } from "@sumeru/adapter-kit";

/** A gateway that `sumeru init` knows how to write. */
export interface Offer {
  name: string;
  /** The comment above it. */
  about: string;
  gateway: { adapter: string; config?: Record<string, unknown> };
  /** What shows that it will work here, such as its program's path. With null it is written as a comment. */
  found: string | null;
  /** What to do first, when it is not found. */
  needs?: string;
}

const installed = (program: string): string | null =>
  findProgram(program, { cwd: process.cwd(), env: process.env as Record<string, string> });

function acp(name: string, about: string, command: [string, ...string[]], npmPackage: string): Offer {
  const gateway = { adapter: "acp", config: { command } };
  return { name, about, gateway, found: installed(command[0]), needs: `npm install -g ${npmPackage}` };
}

function builtin(name: string, config: Endpoint, found: string | null): Offer {
  const about = `The built-in agent, on ${new URL(config.baseUrl).host}`;
  return { name, about, gateway: { adapter: "builtin", config }, found, needs: "a model's endpoint or key" };
}

export function offers(endpoint?: Endpoint): Offer[] {
  const models = [
    ...(endpoint ? [builtin("builtin", endpoint, endpoint.baseUrl)] : []),
    ...providersWithKeys(process.env).map(([name, config]) => builtin(name, config, `$${config.apiKeyEnv}`)),
  ];
  const example = builtin("builtin", { baseUrl: "http://localhost:8080/v1", model: "my-model" }, null);
  return [
    {
      name: "claude-code",
      about: "Claude Code, with its own login and settings",
      gateway: { adapter: "claude-code" },
      found: installed("claude"),
      needs: "npm install -g @anthropic-ai/claude-code",
    },
    {
      name: "hermes",
      about: "Hermes Agent, with its own provider and settings",
      gateway: { adapter: "hermes" },
      found: installed("hermes"),
      needs: "pipx install 'hermes-agent[acp]'",
    },
    acp("opencode", "opencode, over ACP", ["opencode", "acp"], "opencode-ai"),
    acp("gemini", "Gemini CLI, over ACP", ["gemini", "--acp"], "@google/gemini-cli"),
    acp("codex", "Codex, over ACP", ["codex-acp"], "@zed-industries/codex-acp"),
    ...(models.length > 0 ? models : [example]),
    { name: "demo", about: "A scripted agent with no model", gateway: { adapter: "demo" }, found: "needs nothing" },
  ];
}
