// Google's Gemini API.
import { textOf } from "../script.ts";

const statuses = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

function messagesOf({ role, parts }) {
  const results = parts.flatMap(({ functionResponse }) => functionResponse?.response ?? []);
  const text = textOf(parts.filter(({ thought }) => !thought));
  return [
    ...results.map((result) => ({ role: "tool", text: result.output ?? result.error ?? JSON.stringify(result) })),
    ...(text || !results.length ? [{ role: role === "model" ? "assistant" : "user", text }] : []),
  ];
}

const response = ({ id }, parts, fields) => ({
  responseId: id,
  candidates: [{ index: 0, content: { role: "model", parts }, ...fields }],
});
const thoughtsOf = ({ reasoning }) => (reasoning ? [{ text: reasoning, thought: true }] : []);

function last(reply, parts = []) {
  const { input, output, cached } = reply.usage;
  const calls = reply.calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
  return {
    ...response(reply, [...parts, ...calls], { finishReason: "STOP" }),
    usageMetadata: {
      promptTokenCount: input,
      cachedContentTokenCount: cached,
      candidatesTokenCount: output,
      totalTokenCount: input + output,
    },
  };
}

/** Google's client takes these two characters for the end of a line unless they are escaped. */
const frame = (body) => ({
  data: JSON.stringify(body).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029"),
});

export default {
  matches: (path) => /\/models\/[^/]+:(generateContent|streamGenerateContent)$/.test(path),
  read: ({ systemInstruction, tools = [], contents }, path) => ({
    model: /\/models\/([^/]+):/.exec(path)[1],
    stream: path.includes(":streamGenerateContent"),
    system: textOf(systemInstruction?.parts),
    tools: tools
      .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
      .map(({ name, parameters, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema ?? parameters })),
    messages: contents.flatMap(messagesOf),
  }),
  failure: (code, message) => ({ error: { code, message, status: statuses[code] ?? "INTERNAL" } }),
  whole: (reply) => last(reply, [...thoughtsOf(reply), ...(reply.text ? [{ text: reply.text }] : [])]),
  stream: (reply) => ({
    opening: thoughtsOf(reply).map((thought) => frame(response(reply, [thought]))),
    piece: (text) => frame(response(reply, [{ text }])),
    closing: [frame(last(reply))],
  }),
};
