// OpenAI's Responses API.
import { textOf } from "../script.ts";

const isSystem = ({ role }) => role === "system" || role === "developer";

/** One response is several items, so neighbouring items of the model's become one message. */
function messagesOf(items) {
  const messages = [];
  for (const { type = "message", role, content, output } of items) {
    if (type.endsWith("_output")) messages.push({ role: "tool", text: textOf(output) });
    else if (role === "user") messages.push({ role, text: textOf(content) });
    else {
      if (messages.at(-1)?.role !== "assistant") messages.push({ role: "assistant", text: "" });
      if (type === "message") messages.at(-1).text += textOf(content);
    }
  }
  return messages;
}

function itemsOf({ id, reasoning, text, calls }) {
  const summary = [{ type: "summary_text", text: reasoning }];
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    ...(reasoning ? [{ type: "reasoning", id: `rs_${id}`, summary }] : []),
    ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
      status: "completed",
    })),
  ];
}

function whole(reply, { model }) {
  const { input, output, cached } = reply.usage;
  return {
    id: `resp_${reply.id}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    status: "completed",
    model,
    output: itemsOf(reply),
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  };
}

const frame = (type, fields) => ({ event: `response.${type}`, data: { type: `response.${type}`, ...fields } });
const emptied = { reasoning: { summary: [] }, message: { content: [] }, function_call: { arguments: "" } };

function stream(reply, request) {
  const response = whole(reply, request);
  const opening = [frame("created", { response: { ...response, status: "in_progress", output: [], usage: null } })];
  const closing = [];
  let frames = opening;
  let textPlace;
  response.output.forEach((item, output_index) => {
    const place = { item_id: item.id, output_index };
    frames.push(frame("output_item.added", { output_index, item: { ...item, ...emptied[item.type] } }));
    if (item.type === "reasoning") {
      frames.push(frame("reasoning_summary_text.delta", { ...place, summary_index: 0, delta: reply.reasoning }));
    } else if (item.type === "message") {
      textPlace = { ...place, content_index: 0 };
      frames = closing;
    } else frames.push(frame("function_call_arguments.delta", { ...place, delta: item.arguments }));
    frames.push(frame("output_item.done", { output_index, item }));
  });
  closing.push(frame("completed", { response }));
  return { opening, piece: (delta) => frame("output_text.delta", { ...textPlace, delta }), closing };
}

export default {
  matches: (path) => path.endsWith("/responses"),
  read({ model, stream, instructions = "", tools = [], input }) {
    const items = typeof input === "string" ? [{ role: "user", content: input }] : input;
    return {
      model,
      stream,
      system: [instructions, ...items.filter(isSystem).map(({ content }) => textOf(content))].join("\n"),
      tools: tools.map(({ type, name = type, parameters }) => ({ name, schema: parameters })),
      messages: messagesOf(items.filter((item) => !isSystem(item))),
    };
  },
  failure: (status, message) => ({
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code: null },
  }),
  whole,
  stream,
};
