import { type AgentEvent, type NewTurn, type Tokens, type ToolCall, textTurn } from "@sumeru/core";
import type { Secrets } from "../secrets.ts";
import { GrowingText } from "./growing-text.ts";

type ToolEvent = Extract<AgentEvent, { type: "tool-start" | "tool-update" }>;

export function unfinishedCall(call: Pick<ToolCall, "id" | "tool" | "input">): ToolCall {
  return { ...call, output: null, isError: null, durationMs: null, exitCode: null };
}

/** About its length as JSON, as far as a tool's input is commonly nested. */
function sizeOf(data: unknown, depth = 8): number {
  if (typeof data === "string") return data.length;
  if (typeof data !== "object" || data === null || depth === 0) return 1;
  return Object.entries(data).reduce((size, [key, item]) => size + key.length + sizeOf(item, depth - 1), 1);
}

/** The assistant turn that an agent is in the middle of. All that it holds is already masked. */
export class OpenTurn {
  readonly content: GrowingText;
  readonly reasoning: GrowingText;
  readonly #calls = new Map<string, ToolCall>();
  #size = 0;

  constructor(private readonly secrets: Secrets) {
    this.content = new GrowingText(secrets);
    this.reasoning = new GrowingText(secrets);
  }

  /** Characters of text, reasoning, and tools' input and output. */
  get size(): number {
    return this.#size;
  }

  addText(kind: "text" | "reasoning", text: string): void {
    (kind === "text" ? this.content : this.reasoning).add(text);
    this.#size += text.length;
  }

  /** Starts or updates a tool call, and gives it as it now stands. */
  updateCall(event: ToolEvent): ToolCall {
    const call = this.#calls.get(event.id) ?? unfinishedCall({ id: event.id, tool: "unknown", input: null });
    this.#calls.set(event.id, call);
    if (event.tool !== undefined) call.tool = this.secrets.mask(event.tool);
    if (event.input !== undefined) {
      this.#size += sizeOf(event.input) - sizeOf(call.input);
      call.input = this.secrets.maskData(event.input);
    }
    if (event.type === "tool-start") return call;

    if (event.output !== undefined) {
      this.#size += (event.output?.length ?? 0) - (call.output?.length ?? 0);
      call.output = event.output && this.secrets.mask(event.output);
    }
    if (event.isError !== undefined) call.isError = event.isError;
    if (event.exitCode !== undefined) call.exitCode = event.exitCode;
    if (event.durationMs !== undefined) call.durationMs = event.durationMs && Math.round(event.durationMs);
    return call;
  }

  finish(tokens: Tokens | null, partial: boolean): NewTurn {
    return {
      ...textTurn("assistant", this.content.finish(partial)),
      reasoning: this.reasoning.finish(partial) || null,
      toolCalls: this.#calls.size > 0 ? [...this.#calls.values()] : null,
      tokens,
      partial,
    };
  }
}
