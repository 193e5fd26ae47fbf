// OpenAI's chat completions API, with the `reasoning_content` that compatible servers add.
import { textOf } from "../script.ts";

const isSystem = ({ role }) => role === "system" || role === "developer";

const head = (object, { id }, { model }) => ({
  id: `chatcmpl-${id}`,
  object,
  created: Math.floor(Date.now() / 1000),
  model,
});
const finishOf = ({ calls, stop }) => stop ?? (calls.length ? "tool_calls" : "stop");
const callOf = ({ id, name, input }) => ({
  id,
  type: "function",
  function: { name, arguments: JSON.stringify(input) },
});
const usageOf = ({ usage }) => ({
  prompt_tokens: usage.input,
  completion_tokens: usage.output,
  total_tokens: usage.input + usage.output,
  prompt_tokens_details: { cached_tokens: usage.cached },
});

function whole(reply, request) {
  const message = {
    role: "assistant",
    content: reply.text || null,
    ...(reply.reasoning && { reasoning_content: reply.reasoning }),
    ...(reply.calls.length && { tool_calls: reply.calls.map(callOf) }),
  };
  const choices = [{ index: 0, message, finish_reason: finishOf(reply) }];
  return { ...head("chat.completion", reply, request), choices, usage: usageOf(reply) };
}

function stream(reply, request) {
  const chunk = (fields) => ({ data: { ...head("chat.completion.chunk", reply, request), ...fields } });
  const delta = (delta, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] });
  return {
    opening: [
      delta({ role: "assistant", content: "" }),
      ...(reply.reasoning ? [delta({ reasoning_content: reply.reasoning })] : []),
    ],
    piece: (content) => delta({ content }),
    closing: [
      ...reply.calls.map((call, index) => delta({ tool_calls: [{ index, ...callOf(call) }] })),
      delta({}, finishOf(reply)),
      ...(request.body.stream_options?.include_usage ? [chunk({ choices: [], usage: usageOf(reply) })] : []),
      { data: "[DONE]" },
    ],
  };
}

export default {
  matches: (path) => path.endsWith("/chat/completions"),
  read: ({ model, stream, tools = [], messages }) => ({
    model,
    stream,
    system: messages
      .filter(isSystem)
      .map(({ content }) => textOf(content))
      .join("\n"),
    tools: tools.map(({ function: { name, parameters } }) => ({ name, schema: parameters })),
    messages: messages
      .filter((message) => !isSystem(message))
      .map(({ role, content }) => ({ role, text: textOf(content) })),
  }),
  failure: (status, message) => ({
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code: null },
  }),
  whole,
  stream,
};
