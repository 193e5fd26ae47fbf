// Harbor's Agent Trajectory Interchange Format, version 1.7.
import type { Session, StoredEvent, ToolCall, Turn } from "@sumeru/core";

/** One JSON document, in pieces. */
export function* atifOf(session: Session, log: Iterable<StoredEvent>): Generator<string> {
  const opening = {
    schema_version: "ATIF-v1.7",
    session_id: session.id,
    trajectory_id: session.id,
    // The format requires a version, and agents do not report theirs.
    agent: { name: session.gateway, version: "unknown", model_name: session.config.model },
    final_metrics: {
      total_prompt_tokens: session.tokens.input,
      total_completion_tokens: session.tokens.output,
      total_cost_usd: session.costUsd ?? undefined,
      total_steps: session.turns,
    },
  };
  yield `${JSON.stringify(opening).slice(0, -1)},"steps":[`;
  const lastCopied = session.forkedFrom?.atTurn ?? -1;
  for (const { event, value } of log) {
    if (event === "turn") yield `${value.index ? "," : ""}\n${JSON.stringify(stepOf(value, lastCopied))}`;
  }
  yield "\n]}\n";
}

function stepOf(turn: Turn, lastCopied: number): object {
  const { index, role, timestamp, content, reasoning, toolCalls, tokens, partial, hash } = turn;
  const step = {
    step_id: index + 1,
    timestamp,
    source: role === "assistant" ? "agent" : role,
    message: content,
    is_copied_context: index <= lastCopied || undefined,
    extra: { hash, partial },
  };
  if (role !== "assistant") return step;
  return {
    ...step,
    reasoning_content: reasoning ?? undefined,
    tool_calls: toolCalls?.map(callOf),
    observation: toolCalls ? { results: toolCalls.map(resultOf) } : undefined,
    metrics: tokens ? { prompt_tokens: tokens.input, completion_tokens: tokens.output } : undefined,
  };
}

function callOf({ id, tool, input }: ToolCall): object {
  const isObject = typeof input === "object" && !Array.isArray(input);
  return { tool_call_id: id, function_name: tool, arguments: isObject ? (input ?? {}) : { input } };
}

function resultOf({ id, output, isError, exitCode, durationMs }: ToolCall): object {
  const extra = { is_error: isError, exit_code: exitCode, duration_ms: durationMs };
  return { source_call_id: id, content: output ?? undefined, extra };
}
