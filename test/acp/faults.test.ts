import { afterEach, beforeAll, expect, test } from "vitest";
import { burstText, call, finish, gateway, hello, progress, steps } from "../support/acp-script.ts";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";
import { childrenOf } from "../support/processes.ts";

const program = (code, config) => ({ adapter: "acp", config: { command: [process.execPath, "-e", code], ...config } });
const starts = {
  hangs: [program("setInterval(() => {}, 1000)", { startTimeoutMs: 300 }), /did not start within/],
  exits: [program("console.error('No such flag: --acp'); process.exit(2)"), /code 2: No such flag: --acp/],
  "prints-its-usage": [program("console.log('Usage: agent [options]')"), /code 0.*Usage: agent/s],
  "prints-garbage": [gateway({ start: [{ repeat: [{ print: "y\n".repeat(999) }] }] }), /not ACP.*printed: y$/],
  "speaks-another-version": [gateway(hello({ protocolVersion: 7 })), /version 7/],
  "answers-with-nothing": [gateway({ answers: { "session/new": { result: null } } }), /without giving its id/],
};

let house;
let bystander;
beforeAll(async () => {
  const gateways = Object.fromEntries(Object.entries(starts).map(([name, [entry]]) => [name, entry]));
  const missing = { adapter: "acp", config: { command: ["no-such-agent"] } };
  house = await startHouse({
    gateways: { ...gateways, missing, acp: gateway(), hasty: gateway({}, { sendTimeoutMs: 1500 }) },
  });
  bystander = await house.open("acp");
  await house.send(bystander, "hello");
});
afterEach(async () => expect(answerOf(await house.send(bystander, "unharmed"))).toBe("unharmed"));

const run = async (...list) => house.send(await house.open("acp"), steps(...list));

test.each(Object.keys(starts))("an agent that %s at its start gives one clear error, and is ended", async (name) => {
  const before = childrenOf(house.pid);
  const events = await house.send(await house.open(name), "hi");
  expect(events).toMatchObject([
    { event: "run" },
    { event: "error", value: { message: expect.stringMatching(starts[name][1]) } },
  ]);
  await expect.poll(() => childrenOf(house.pid)).toEqual(before);
});

test("a missing program makes its gateway unavailable", async () => {
  expect(await house.get("/gateways/missing")).toMatchObject({
    status: "unavailable",
    reason: expect.stringContaining("no-such-agent"),
  });
});

test("an agent that dies in a prompt gives an error with its last words, and the next message works", async () => {
  const session = await house.open("acp");
  const events = await house.send(session, steps({ say: "so far" }, call("1"), { log: "out of memory" }, { exit: 9 }));
  expect(events.at(-1).value).toMatchObject({
    error: "adapter_error",
    message: expect.stringMatching(/code 9: out of memory/),
  });
  expect(valuesOf(events, "turn")).toMatchObject([{ content: "so far", toolCalls: [{ id: "1" }], partial: true }]);
  expect(answerOf(await house.send(session, steps({ say: "back" })))).toBe("back");
});

test.each([
  [{ result: null }, /unknown reason/],
  [{ error: { code: -1, message: "Out of luck" } }, /failed: Out of luck/],
  [{ error: "Out of luck" }, /Invalid request.*Out of luck/],
  [{}, /Invalid request/],
])("a prompt that is answered with %j gives an error, and the next message works", async (reply, message) => {
  const session = await house.open("acp");
  const events = await house.send(session, steps({ say: "So far" }, { reply }));
  expect(events.at(-1).value).toEqual({ error: "adapter_error", message: expect.stringMatching(message) });
  expect(answerOf(await house.send(session, "again"))).toMatch(/again$/);
});

test("an answer that comes just before the agent exits stands", async () => {
  expect(answerOf(await run({ say: "bye" }, { reply: { result: { stopReason: "end_turn" } } }, { exit: 0 }))).toBe(
    "bye",
  );
});

test("lines that are no messages, and messages that make no sense, lose no text", async () => {
  const nonsense = [
    "Loading…\n",
    "{broken\n",
    "[1]\nnull\n",
    '{"level":"info"}\n',
    '{"jsonrpc":"2.0"}\n',
    "\r⠋ working ",
  ];
  const list = nonsense.flatMap((print, index) => [{ print }, { say: `${index}` }]);
  expect(answerOf(await run(...list, { update: { sessionUpdate: "agent_message_chunk" } }, { say: "." }))).toBe(
    "012345.",
  );
});

test("updates of an unknown kind leave no mark in the house's log", async () => {
  await run({ update: { sessionUpdate: "from_a_later_version" } }, { say: "." });
  expect(house.log()).not.toContain("from_a_later_version");
});

test("what the SDK says of a bad message is a JSON line in the house's log", async () => {
  await run({ print: '{"jsonrpc":"2.0","id":"never-asked","result":{}}\n' }, { say: "." });
  await expect.poll(house.log).toContain("never-asked");
  const line = /^.*never-asked.*$/m.exec(house.log())[0];
  expect(JSON.parse(line)).toMatchObject({ level: "warn" });
});

test("characters split between reads, U+2028 and a 10 MB line arrive intact", async () => {
  expect(answerOf(await run({ trickle: "部署完成\u2028🚀" }))).toBe("部署完成\u2028🚀");
  expect(answerOf(await run({ say: "长", times: 3_500_000 })) === "长".repeat(3_500_000)).toBe(true);
});

test("a burst of chunks loses no text", async () => {
  const whole = burstText({ burst: 20_000 });
  const events = await run({ burst: 20_000 });
  expect(answerOf(events) === whole).toBe(true);
  expect(
    valuesOf(events, "delta")
      .map(({ text }) => text)
      .join("") === whole,
  ).toBe(true);
});

test("an agent that floods with text is stopped", async () => {
  const stream = await house.stream(await house.open("acp"), steps({ repeat: [{ say: "x".repeat(100_000) }] }));
  expect((await stream.all()).at(-1).value.message).toContain("64 MiB");
});

test("an agent that floods with updates, and ignores a cancel, is ended at its timeout", async () => {
  const before = childrenOf(house.pid);
  const events = await house.send(
    await house.open("hasty"),
    steps(call("1"), { repeat: [progress("1", { title: "busy" })] }),
  );
  expect(events.at(-1).event).toBe("suspend");
  await expect.poll(() => childrenOf(house.pid).filter((pid) => !before.includes(pid))).toEqual([]);
});

test("a command that prints without end is cut, and the run goes on", async () => {
  const printed = progress("1", { _meta: { terminal_output: { data: "x".repeat(2 ** 20) } } });
  const events = await run(call("1"), { repeat: [printed], times: 20 }, finish("1"), { say: "ok" });
  expect(valuesOf(events, "turn")[0].toolCalls[0].output.slice(-50)).toContain("kept no more");
  expect(answerOf(events)).toBe("ok");
});
