// An ACP agent that does what each message tells it to, right or wrong.
//
// Its argument is JSON: { answers, start, lateReplay }. `answers` replaces the reply to a method with { result } or
// { error }, and `start` has steps to take first. A message that holds a line `steps:JSON` takes those steps, and any
// other is echoed. Its conversations are kept in `conversation.jsonl`, in its folder, if `answers` lets it resume.
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { answers = {}, start = [], lateReplay } = JSON.parse(process.argv[2] ?? "{}");
const file = "conversation.jsonl";
const sessionId = "only";
const received = [];
const waiting = new Map();
let remembers = false;

const frame = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const updateFrame = (update, id = sessionId) => frame({ method: "session/update", params: { sessionId: id, update } });
const textFrame = (text) => updateFrame({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const write = (text) => process.stdout.write(text) || once(process.stdout, "drain");
const next = (key) => new Promise((resolve) => waiting.set(key, resolve));

const actions = {
  say: (text, { times = 1 }) => write(textFrame(text.repeat(times))),
  update: (update, { session }) => write(updateFrame(update, session)),
  print: (text) => write(text),
  log: (text) => process.stderr.write(text),
  sleep,
  exit: (code) => process.stdout.write("", () => process.exit(code)) && next("never"),
  /** Numbered chunks, each written by itself. */
  async burst(count, { padding = "" }) {
    for (let index = 0; index < count; index++) await write(textFrame(`chunk ${index} ${padding}`));
  },
  /** Text, with the pipe's reads ending inside its characters. */
  async trickle(text) {
    for (const byte of Buffer.from(textFrame(text))) {
      await write(Buffer.of(byte));
      if (byte > 127) await sleep(2);
    }
  },
  async repeat(steps, { times = Infinity }) {
    for (let index = 0; index < times; index++) await take(steps);
  },
  /** Sends a request, and says the reply unless it is `quiet`. */
  async request(request, { quiet }) {
    write(frame({ id: "question", ...request, params: { sessionId, ...request.params } }));
    const { result, error } = await next("question");
    if (!quiet) await write(textFrame(JSON.stringify(result?.outcome ?? error)));
  },
  cancelled: () => next("session/cancel"),
  /** Says all that it has received. */
  report: () => write(textFrame(JSON.stringify(received))),
};

async function take(steps, reply) {
  for (const step of steps) {
    const [name] = Object.keys(step);
    await (name === "reply" ? reply(step.reply) : actions[name](step[name], step));
  }
}

async function prompt({ prompt: [{ text }] }, reply) {
  if (remembers) appendFileSync(file, `${JSON.stringify(text)}\n`);
  const steps = text.includes("steps:") ? JSON.parse([...text.matchAll(/steps:([^\n]*)/g)].at(-1)[1]) : [{ say: text }];
  await take(steps, reply);
  if (!steps.some((step) => step.reply)) reply({ result: { stopReason: "end_turn" } });
}

async function resume(replays, reply) {
  if (!existsSync(file)) return reply({ error: { code: -32002, message: "Resource not found" } });
  if (lateReplay || !replays) reply({ result: {} });
  if (!replays) return;
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    if (lateReplay) await sleep(5);
    await write(textFrame(`replayed ${line}`));
  }
  if (!lateReplay) reply({ result: {} });
}

function handle(message) {
  const { id, method, params } = message;
  if (received.length < 100) received.push(message);
  waiting.get(method ?? id)?.(message);
  if (!method || id === undefined) return;
  const reply = (answer) => write(frame({ id, ...answer }));
  if (method === "initialize") remembers = Boolean(answers.initialize?.result?.agentCapabilities);
  if (method === "authenticate") delete answers["session/new"];
  if (answers[method]) reply(answers[method]);
  else if (method === "initialize") reply({ result: { protocolVersion: 1 } });
  else if (method === "session/new") reply({ result: { sessionId } });
  else if (method === "session/load" || method === "session/resume") void resume(method === "session/load", reply);
  else if (method === "session/prompt") void prompt(params, reply);
  else reply({ result: {} });
}

let open = "";
await take(start);
process.stdin.setEncoding("utf8").on("data", (piece) => {
  const lines = piece.split("\n");
  lines[0] = open + lines[0];
  open = lines.pop();
  for (const line of lines) handle(JSON.parse(line));
});
