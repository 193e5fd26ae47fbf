import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { type Run, SumeruError, type Tokens } from "@sumeru/core";
import type { Config } from "../config.ts";
import { chunksOf } from "./api.ts";
import { ContextFull, Refusal } from "./failure.ts";
import type { CallPiece, Delta, Part, ReasoningDetail } from "./wire.ts";

export interface Call extends Pick<CallPiece, "extra_content"> {
  id: string;
  name: string;
  arguments: string;
}

/** What is left of a response when its text has been streamed. */
export interface Reply {
  calls: Call[];
  tokens: Tokens | null;
  reasoningDetails: ReasoningDetail[];
  hasText?: boolean;
  finish?: string | null;
  fingerprint?: string | null;
}

/** No provider's own limit on a response is as low as this, so a shorter one ran into the end of the context. */
const leastOutputLimit = 2000;

/** Emits a response's text and reasoning as they come. */
export async function readReply(response: IncomingMessage, emit: Run["emit"]): Promise<Reply> {
  const reply: Reply = { calls: [], tokens: null, reasoningDetails: [] };
  const openCalls = new Map<number | undefined, Call>();
  for await (const chunks of chunksOf(response)) {
    for (const chunk of chunks) {
      if (chunk.error) throw new Refusal(JSON.stringify(chunk));
      const choice = chunk.choices?.[0];
      const delta = choice?.delta ?? {};
      const [reasoning, text] = [reasoningOf(delta), textOf(delta.content) || delta.refusal];
      if (reasoning) emit({ type: "reasoning", text: reasoning });
      if (text) emit({ type: "text", text });
      for (const piece of delta.tool_calls ?? []) addToCall(piece, openCalls, reply.calls);
      for (const piece of delta.reasoning_details ?? []) addDetail(piece, reply.reasoningDetails);
      const usage = choice?.usage ?? chunk.usage;
      if (usage) reply.tokens = { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0 };
      reply.hasText ||= Boolean(text?.trim());
      reply.finish ||= choice?.finish_reason;
      reply.fingerprint ??= chunk.system_fingerprint;
    }
  }
  const type = response.headers["content-type"] ?? "no content type";
  if (reply.finish || type.includes("event-stream")) return { ...reply, calls: withDistinctIds(reply.calls) };
  const wayOut = "Check baseUrl: it often ends in /v1.";
  throw new SumeruError("adapter_error", `The endpoint answered with ${type}, and not with a stream. ${wayOut}`);
}

/** Throws unless the response is complete. Beside OpenAI's reasons, these are DeepSeek's, Mistral's, vLLM's and Z.ai's. */
export function checkFinished({ finish, calls, tokens }: Reply, emit: Run["emit"], { body }: Config): void {
  if (!finish || /^(error|insufficient_system_resource|abort|network_error)$/.test(finish)) {
    throw new Error(finish ? `it stopped with ${finish}` : "the stream ended early");
  }
  if (/^(content_filter|sensitive)$/.test(finish)) {
    throw new SumeruError("adapter_error", "The provider's filter stopped the answer.");
  }
  // Arguments that were cut off go back to the model as a tool error.
  const isCutOff = finish === "length" && calls.length === 0;
  const hasOwnLimit = "max_tokens" in body || "max_completion_tokens" in body;
  const isShort = !hasOwnLimit && tokens !== null && tokens.output < leastOutputLimit;
  if ((isCutOff && isShort) || /^model_(length|context_window_exceeded)$/.test(finish)) {
    emit({ type: "retry", message: "The answer ran into the end of the model's context." });
    throw new ContextFull("the answer was cut off");
  }
  if (!isCutOff) return;
  const wayOut = "Ask for less, or raise max_tokens in the gateway's config.body.";
  throw new SumeruError("adapter_error", `The answer was cut off at the model's output limit. ${wayOut}`);
}

const textOf = (content: string | Part[] | null | undefined): string =>
  Array.isArray(content) ? content.map(({ text }) => text).join("") : (content ?? "");

const reasoningOf = ({ reasoning_content, reasoning, content }: Delta): string | null | undefined =>
  Array.isArray(content) ? textOf(content.flatMap(({ thinking }) => thinking ?? [])) : reasoning_content || reasoning;

function addToCall(
  { index, id, function: part, extra_content }: CallPiece,
  open: Map<number | undefined, Call>,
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
