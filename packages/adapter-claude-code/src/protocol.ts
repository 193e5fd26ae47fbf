// The part of Claude Code's stream-json output that is read here. Most is in sdk.d.ts of @anthropic-ai/claude-agent-sdk.
// What is not, such as `command_lifecycle` and some fields of a result, older versions lack.

export interface Usage {
  input_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens?: number | null;
}

export interface ToolResult {
  type: "tool_result";
  tool_use_id: string;
  content?: string | { type: string; text?: string }[];
  is_error?: boolean;
}

export type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | ToolResult;

export type StreamEvent =
  | { type: "message_start"; message: { id: string; usage?: Usage } }
  | { type: "content_block_start"; content_block: { type: string } }
  | {
      type: "content_block_delta";
      delta: { type: "text_delta"; text: string } | { type: "thinking_delta"; thinking: string };
    }
  | { type: "message_delta"; delta: { stop_reason: string | null }; usage?: Usage };

/** It holds one block of a response. Its output tokens are final only if the response was not streamed. */
export interface AssistantFrame {
  type: "assistant";
  message: { id: string; model: string; content: Block[]; usage?: Usage };
  /** Set when a subagent speaks. */
  parent_tool_use_id: string | null;
  task_description?: string;
  /** Set when the text is Claude Code's report of a failed request. */
  error?: string;
}

export interface UserFrame {
  type: "user";
  message: { content: string | Block[] };
  parent_tool_use_id: string | null;
  tool_use_result?: { persistedOutputPath?: string };
}

export interface ModelUsage {
  inputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  outputTokens: number;
  costUSD: number;
  /** With `unknown`, the cost is at the price of another model. */
  costBasis?: string;
}

export interface ResultFrame {
  type: "result";
  /** It can be `success` although `is_error` is true. */
  subtype: string;
  is_error: boolean;
  result?: string;
  errors?: string[];
  terminal_reason?: string;
  api_error?: string;
  api_error_status?: number | null;
  prompt_ending?: { kind: string };
  local_command?: string;
  /** The other totals run on across messages, and a killed process forgets its share of them. */
  model_usage_since_last_result?: Record<string, ModelUsage>;
}

export interface RetryFrame {
  subtype: "api_retry";
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  error_status?: number | null;
  error: string;
}

export type SystemFrame = { type: "system" } & (
  | { subtype: "init"; session_id: string; capabilities?: string[] }
  | RetryFrame
  | { subtype: "compact_boundary"; session_id: string; compact_metadata: { pre_tokens: number } }
  | { subtype: "model_fallback" | "model_refusal_fallback"; original_model: string; fallback_model: string }
  | { subtype: "background_tasks_changed"; tasks: { task_type: string; ambient?: boolean }[] }
  | { subtype: "task_notification"; summary: string }
  | { subtype: "session_state_changed"; state: string }
);

export interface ControlRequest {
  type: "control_request";
  request_id: string;
  request: { subtype: string; tool_name: string; input: unknown };
}

export type Frame =
  | { type: "stream_event"; event: StreamEvent; parent_tool_use_id: string | null }
  | AssistantFrame
  | UserFrame
  | ResultFrame
  | SystemFrame
  | ControlRequest
  | { type: "control_cancel_request"; request_id: string }
  | {
      type: "control_response";
      response: { request_id: string; error?: string; response?: { work_in_flight?: { session_crons: number } } };
    }
  | { type: "command_lifecycle"; command_uuid: string; state: string }
  | { type: "conversation_reset" };

/** Null for a line that is no frame, such as a wrapper script's greeting. */
export function parseFrame(line: string): Frame | null {
  try {
    const frame = JSON.parse(line);
    return typeof frame.type === "string" ? frame : null;
  } catch {
    return null;
  }
}
