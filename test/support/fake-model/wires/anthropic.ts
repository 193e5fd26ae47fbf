// Anthropic's Messages API.
import { textOf } from "../script.ts";

const errorTypes = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function messagesOf({ role, content }) {
  if (typeof content === "string") return [{ role, text: content }];
  const results = content.filter(({ type }) => type === "tool_result");
  const text = textOf(content);
  return [
    ...results.map((result) => ({ role: "tool", text: textOf(result.content) })),
    ...(text || !results.length ? [{ role, text }] : []),
  ];
}

const whole = ({ id, reasoning, text, calls, usage, stop }, { model }) => ({
  id: `msg_${id}`,
  type: "message",
  role: "assistant",
  model,
  content: [
    ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: "fake" }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...calls.map((call) => ({ type: "tool_use", ...call })),
  ],
  stop_reason: stop ?? (calls.length ? "tool_use" : "end_turn"),
  stop_sequence: null,
  usage: {
    input_tokens: usage.input - usage.cached,
    cache_read_input_tokens: usage.cached,
    cache_creation_input_tokens: 0,
    output_tokens: usage.output,
  },
});

const frame = (type, fields) => ({ event: type, data: { type, ...fields } });
const delta = (index, delta) => frame("content_block_delta", { index, delta });

function stream(reply, request) {
  const { content, stop_reason, usage, ...message } = whole(reply, request);
  const start = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const opening = [frame("message_start", { message: start })];
  const closing = [];
  let frames = opening;
  content.forEach((block, index) => {
    const open = (empty) => frames.push(frame("content_block_start", { index, content_block: { ...block, ...empty } }));
    if (block.type === "thinking") {
      open({ thinking: "", signature: "" });
      frames.push(delta(index, { type: "thinking_delta", thinking: block.thinking }));
      frames.push(delta(index, { type: "signature_delta", signature: block.signature }));
    } else if (block.type === "text") {
      open({ text: "" });
      frames = closing;
    } else {
      open({ input: {} });
      frames.push(delta(index, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }));
    }
    frames.push(frame("content_block_stop", { index }));
  });
  closing.push(
    frame("message_delta", {
      delta: { stop_reason, stop_sequence: null },
      usage: { output_tokens: usage.output_tokens },
    }),
    frame("message_stop"),
  );
  return { opening, piece: (text) => delta(reply.reasoning ? 1 : 0, { type: "text_delta", text }), closing };
}

export default {
  matches: (path) => path.endsWith("/v1/messages"),
  read: ({ model, stream, system, tools = [], messages }) => ({
    model,
    stream,
    system: [system, ...messages.filter(({ role }) => role === "system").map(({ content }) => content)]
      .map(textOf)
      .join("\n"),
    tools: tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
    messages: messages.filter(({ role }) => role !== "system").flatMap(messagesOf),
  }),
  failure: (status, message) => ({ type: "error", error: { type: errorTypes[status] ?? "api_error", message } }),
  whole,
  stream,
};
