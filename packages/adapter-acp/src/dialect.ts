import type { ToolCallUpdate } from "@agentclientprotocol/sdk";

/** What an agent is known to do where the protocol is silent, or against it. */
export interface Dialect {
  /** Finds the tool's name in a call's first report. */
  toolName?(call: ToolCallUpdate): string | null | undefined;
  /** A `usage_update` lies between the tool calls of two model responses, and never between those of one. */
  marksResponses?: boolean;
  /** A prompt's `usage` covers its last model response alone. */
  countsLastResponse?: boolean;
  /** `session/resume` takes an unknown id for a new conversation, while `session/load` answers it with `{}`. */
  resumesAnyId?: boolean;
  /** After a prompt has ended in an error, it never runs another. */
  stuckAfterError?: boolean;
  /** Matches a warning of the program's own, which it sends as if the model had said it. */
  warning?: RegExp;
  /** How long it waits for a permission. */
  permissionLimitMs?: number;
}

const codexWarning =
  /^(Model metadata for `.*?` not found\..*? cause issues\.|Falling back from WebSockets .*? url: \S+?\/responses)/s;

const dialects = new Map<string | undefined, Dialect>([
  ["OpenCode", { toolName: ({ title }) => title, countsLastResponse: true }],
  ["gemini-cli", { toolName: ({ toolCallId }) => /^(.+?)__/.exec(toolCallId)?.[1], marksResponses: true }],
  ["codex-acp", { marksResponses: true, warning: codexWarning }],
  ["hermes-agent", { resumesAnyId: true, stuckAfterError: true, permissionLimitMs: 60_000 }],
]);

/** By the name that the agent gives in `initialize`. */
export const dialectOf = (name: string | undefined): Dialect => dialects.get(name) ?? {};
