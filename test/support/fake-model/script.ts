import { randomUUID } from "node:crypto";

export const defaultAnswer = "Hello from the fake model.";
export const defaultUsage = { input: 100, output: 10, cached: 0 };

/**
 * Text to put in a message. Each step is one model response, and a step may have:
 *   think    reasoning
 *   say      text, or a list of the pieces to stream it in
 *   times    how often to say it
 *   delayMs  a pause after each piece
 *   run      a shell command or a list of them, for whatever shell tool the agent offers
 *   call     { name, input } for any tool, or a list of them
 *   hang     never finish after the text
 *   drop     break the connection after the text, or once this promise resolves
 *   fail     an HTTP status to answer with instead, with `message` and `headers`
 *   stop     the reason for its end, in the API's own words, if not the usual one
 *   usage    { input, output, cached }, where input includes cached
 *   forever  give this response from here on
 * A string is short for { say }. The script is encoded, so no agent reads anything into it, and a test that finds its
 * words somewhere knows that they came from the model.
 */
export const script = (...steps) => `fake-script:${Buffer.from(JSON.stringify(steps)).toString("hex")}`;

/** The conversation's last script says what comes next, by the number of responses since. Past its end is the default. */
export function stepFor({ messages }) {
  const at = messages.findLastIndex(({ role, text }) => role === "user" && text.includes("fake-script:"));
  const encoded = [...(messages[at]?.text.matchAll(/fake-script:(5b[\da-f]*5d)\b/g) ?? [])].at(-1)?.[1];
  const steps = encoded ? JSON.parse(Buffer.from(encoded, "hex")) : [];
  const given = messages.slice(at + 1).filter(({ role }) => role === "assistant").length;
  return steps.find((step, index) => index === given || (index < given && step.forever)) ?? defaultAnswer;
}

export function replyOf(step, { tools }) {
  const {
    think = "",
    say = [],
    times = 1,
    run = [],
    call = [],
    usage,
    stop,
  } = typeof step === "string" ? { say: step } : step;
  // An agent's side requests, such as for a title, hold the same message but offer no tools.
  const calls = tools.length ? [[run].flat().map((command) => shellCall(command, tools)), call].flat() : [];
  const pieces = Array(times).fill(say).flat();
  if (!tools.length && !pieces.length) pieces.push(defaultAnswer);
  return {
    id: newId(),
    reasoning: think,
    pieces,
    text: pieces.join(""),
    calls: calls.map((call) => ({ id: `call_${newId()}`, ...call })),
    usage: { ...defaultUsage, ...usage },
    stop,
  };
}

const newId = () => randomUUID().replaceAll("-", "").slice(0, 24);

function shellCall(command, tools) {
  const tool = tools.find(({ name }) =>
    /^(bash|terminal|exec_command|(run_)?shell(_command)?|run_command)$/i.test(name),
  );
  if (!tool) throw new Error(`There is no shell among the tools: ${tools.map(({ name }) => name)}`);
  const { properties = {}, required = [] } = tool.schema ?? {};
  const key = "cmd" in properties ? "cmd" : "command";
  const input = { [key]: properties[key]?.type === "array" ? ["bash", "-c", command] : command };
  if (required.includes("description")) input.description = "Run a command";
  return { name: tool.name, input };
}

/** The text of content that is a string or a list of parts, as most APIs allow. */
export const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).flatMap(({ text }) => text ?? []).join("\n");
