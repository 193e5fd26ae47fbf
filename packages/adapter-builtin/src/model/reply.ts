import { randomBytes } from "node:crypto";
import { type Run, SumeruError, type Tokens } from "@sumeru/core";
import type OpenAI from "openai";
import type { Config } from "../config.ts";
import { ContextFull } from "./failure.ts";

export interface Call {
  id: string;
  name: string;
  arguments: string;
  /** Gemini's signature. */
  extra_content?: unknown;
}

/** OpenRouter's form of reasoning, which holds signatures too. */
interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
}

/** What is left of a response when its text has been streamed. */
export interface Reply {
  calls: Call[];
  tokens: Tokens | null;
  reasoningDetails: ReasoningDetail[];
}

type CallPiece = OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall & Pick<Call, "extra_content">;

/** With what compatible servers add to OpenAI's format. */
interface Choice {
  delta?: {
    content?: string | null;
    refusal?: string | null;
    reasoning?: string | null;
    reasoning_content?: string | null;
    reasoning_details?: ReasoningDetail[] | null;
    tool_calls?: CallPiece[] | null;
  };
  finish_reason?: string | null;
  usage?: OpenAI.CompletionUsage | null;
}

/** No provider's own limit on a response is as low as this, so a shorter one ran into the end of the context. */
const leastOutputLimit = 2000;

/** Emits a response's text and reasoning as they come. It throws unless the response is complete. */
export async function readReply(
  chunks: AsyncIterable<OpenAI.ChatCompletionChunk>,
  headers: Headers,
  emit: Run["emit"],
  { body }: Config,
): Promise<Reply> {
  const reply: Reply = { calls: [], tokens: null, reasoningDetails: [] };
  const openCalls = new Map<number, Call>();
  let finish: string | null | undefined;
  for await (const chunk of chunks) {
    const { delta = {}, finish_reason, usage = chunk.usage }: Choice = chunk.choices?.[0] ?? {};
    const reasoning = delta.reasoning_content || delta.reasoning;
    const text = delta.content || delta.refusal;
    if (reasoning) emit({ type: "reasoning", text: reasoning });
    if (text) emit({ type: "text", text });
    for (const piece of delta.tool_calls ?? []) addToCall(piece, openCalls, reply.calls);
    for (const piece of delta.reasoning_details ?? []) addDetail(piece, reply.reasoningDetails);
    // Counts are totals so far, and the input includes what was cached.
    if (usage) reply.tokens = { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0 };
    finish ||= finish_reason;
  }

  const type = headers.get("content-type") ?? "no content type";
  if (!finish && !type.includes("event-stream")) {
    const wayOut = "Check baseUrl: it often ends in /v1.";
    throw new SumeruError("adapter_error", `The endpoint answered with ${type}, and not with a stream. ${wayOut}`);
  }
  if (!finish || finish === "error" || finish === "insufficient_system_resource") {
    throw new Error(finish ? `it stopped with ${finish}` : "the stream ended early");
  }
  if (finish === "content_filter") throw new SumeruError("adapter_error", "The provider's filter stopped the answer.");
  // Arguments that were cut off go back to the model as a tool error.
  if (finish === "length" && reply.calls.length === 0) {
    const hasOwnLimit = "max_tokens" in body || "max_completion_tokens" in body;
    if (!hasOwnLimit && reply.tokens && reply.tokens.output < leastOutputLimit) {
      const full = new ContextFull("the answer was cut off");
      emit({ type: "retry", message: "The answer ran into the end of the model's context." });
      throw full;
    }
    const wayOut = "Ask for less, or raise max_tokens in the gateway's config.body.";
    throw new SumeruError("adapter_error", `The answer was cut off at the model's output limit. ${wayOut}`);
  }
  return { ...reply, calls: withDistinctIds(reply.calls) };
}

function addToCall(
  { index, id, function: part, extra_content }: CallPiece,
  open: Map<number, Call>,
  calls: Call[],
): void {
  let call = open.get(index);
  // Some servers give every call the same index, or none.
  if (!call || (id && part?.name && id !== call.id)) {
    call = { id: id ?? "", name: "", arguments: "" };
    open.set(index, call);
    calls.push(call);
  }
  call.name ||= part?.name ?? "";
  call.arguments += part?.arguments ?? "";
  call.extra_content ??= extra_content;
}

function addDetail(piece: ReasoningDetail, details: ReasoningDetail[]): void {
  const last = details.at(-1);
  const field = piece.type === "reasoning.summary" ? "summary" : "text";
  if (!last || last.type !== piece.type || last.index !== piece.index || piece.type === "reasoning.encrypted") {
    details.push(piece);
  } else {
    Object.assign(last, piece, { [field]: (last[field] ?? "") + (piece[field] ?? "") });
  }
}

function withDistinctIds(calls: Call[]): Call[] {
  return calls.map((call, at) =>
    call.id && calls.findIndex(({ id }) => id === call.id) === at
      ? call
      : { ...call, id: `call_${randomBytes(12).toString("hex")}` },
  );
}
