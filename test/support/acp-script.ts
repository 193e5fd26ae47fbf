// How tests set up acp-agent.js and tell it what to do.
import { fileURLToPath } from "node:url";

export const agentCommand = (options = {}) => [
  process.execPath,
  fileURLToPath(new URL("acp-agent.js", import.meta.url)),
  JSON.stringify(options),
];

export const gateway = (options, config) => ({ adapter: "acp", config: { command: agentCommand(options), ...config } });

/** Options for an agent that answers `initialize` with these fields. */
export const hello = (fields, answers) => ({
  answers: { initialize: { result: { protocolVersion: 1, ...fields } }, ...answers },
});

export const steps = (...list) => `steps:${JSON.stringify(list)}`;

export const update = (sessionUpdate, fields) => ({ update: { sessionUpdate, ...fields } });
export const call = (toolCallId, fields) => update("tool_call", { toolCallId, title: toolCallId, ...fields });
export const progress = (toolCallId, fields) => update("tool_call_update", { toolCallId, ...fields });
export const text = (text) => [{ type: "content", content: { type: "text", text } }];
export const finish = (id, output = "") => progress(id, { status: "completed", content: text(output) });
export const stop = (stopReason, fields) => ({ reply: { result: { stopReason, ...fields } } });

export const ask = (kinds, toolCall = { toolCallId: "asked", name: "shell", rawInput: { command: "rm x" } }) => ({
  request: {
    method: "session/request_permission",
    params: { toolCall, options: kinds.map((kind) => ({ kind, optionId: kind, name: kind })) },
  },
});

/** All that a `burst` step says. */
export const burstText = ({ burst, padding = "" }) =>
  Array.from({ length: burst }, (_, index) => `chunk ${index} ${padding}`).join("");
