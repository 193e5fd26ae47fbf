import { beforeAll, expect, test } from "vitest";
import { call, finish, gateway, hello, progress, steps, stop, text, update } from "../support/acp-script.ts";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";

let house;
beforeAll(async () => {
  const named = (name) => gateway(hello({ agentInfo: { name, version: "1" } }));
  house = await startHouse({
    gateways: {
      acp: gateway(),
      marking: named("gemini-cli"),
      last: named("OpenCode"),
      two: gateway({}, { maxTurns: 2 }),
    },
  });
});

const run = async (list, name = "acp") => house.send(await house.open(name), steps(...list));
const outline = (events) =>
  valuesOf(events, "turn").map(({ content, toolCalls }) => [content, ...(toolCalls ?? []).map(({ id }) => id)]);
const firstCall = async (...list) => valuesOf(await run([...list, { say: "ok" }]), "turn")[0].toolCalls[0];
const message = (messageId, text) => update("agent_message_chunk", { messageId, content: { type: "text", text } });
const mark = (fields) => update("usage_update", { used: 1, size: 9, ...fields });

test("a turn is one response, with its reasoning and all its calls", async () => {
  const think = update("agent_thought_chunk", { content: { type: "text", text: "hm" } });
  const first = [think, { say: "a" }, { say: "b" }, call("1"), { say: "c" }, call("2"), finish("2"), finish("1")];
  const events = await run([...first, call("3"), finish("3"), think, { say: "end" }]);
  expect(outline(events)).toEqual([["abc", "1", "2"], ["", "3"], ["end"]]);
  expect(valuesOf(events, "turn").map(({ reasoning }) => reasoning)).toEqual(["hm", null, "hm"]);
});

test("an agent that marks its responses may run their calls one by one", async () => {
  const calls = [mark(), call("1"), finish("1"), call("2"), finish("2"), mark(), call("3"), finish("3")];
  expect(outline(await run([...calls, { say: "end" }], "marking"))).toEqual([["", "1", "2"], ["", "3"], ["end"]]);
});

test("a result that comes after its turn is kept, and does not split the answer", async () => {
  const events = await run([
    message("m1", "a"),
    call("1"),
    message("m2", "b"),
    finish("1", "late"),
    message("m2", "c"),
  ]);
  expect(outline(events)).toEqual([
    ["a", "1"],
    ["bc", "1"],
  ]);
  expect(valuesOf(events, "turn").map(({ toolCalls }) => toolCalls[0].output)).toEqual([null, "late"]);
});

test("a call that never gets a result does not hold the answer in its turn", async () => {
  const events = await run([call("1"), call("2"), finish("2"), { say: "end" }]);
  expect(outline(events)).toEqual([["", "1", "2"], ["end"]]);
});

test("an id that the model uses again is another call", async () => {
  const turns = valuesOf(await run([call("1"), finish("1", "x"), call("1"), finish("1", "y"), { say: "." }]), "turn");
  expect(turns.map(({ toolCalls }) => toolCalls?.[0].output)).toEqual(["x", "y", undefined]);
});

test("input, status and output from separate updates make one call", async () => {
  const events = await run([
    call("1", { status: "pending", kind: "execute", rawInput: {} }),
    progress("1", { rawInput: { command: "make" } }),
    progress("1", { status: "in_progress", content: text("so far") }),
    progress("1", { status: "failed" }),
    progress("1", { content: text("all of it"), rawOutput: { exit_code: 2 } }),
    { say: "ok" },
  ]);
  const start = { id: "1", tool: "execute", input: { command: "make" } };
  expect(valuesOf(events, "tool")).toEqual([start]);
  expect(valuesOf(events, "turn")[0].toolCalls).toMatchObject([
    { ...start, output: "all of it", isError: true, exitCode: 2 },
  ]);
});

test("a terminal's text and exit code are the call's", async () => {
  const printed = (data) => progress("1", { _meta: { terminal_output: { terminal_id: "t", data } } });
  const ended = progress("1", { status: "completed", _meta: { terminal_exit: { terminal_id: "t", exit_code: 1 } } });
  const started = call("1", { content: [{ type: "terminal", terminalId: "t" }] });
  expect(await firstCall(started, printed("a"), printed("b"), ended)).toMatchObject({
    output: "ab",
    exitCode: 1,
    isError: true,
  });
});

test("an edit without arguments is recorded by its title, paths and diff", async () => {
  const content = [{ type: "diff", path: "/f", oldText: "a\nb\nc\n", newText: "a\nB\nc\n" }];
  const diff = "--- /f\n+++ /f\n@@ -2,1 +2,1 @@\n-b\n+B\n";
  const started = call("1", { title: "Edit f", kind: "edit", content, locations: [{ path: "/f" }] });
  expect(await firstCall(started, progress("1", { status: "completed" }))).toMatchObject({
    tool: "edit",
    input: { title: "Edit f", paths: ["/f"], detail: diff },
    output: diff,
    isError: false,
  });
});

test("what the agent does not report is null", async () => {
  expect(await firstCall(call("1"))).toMatchObject({ output: null, isError: null, exitCode: null });
  expect((await run([{ say: "ok" }])).at(-1).value).toMatchObject({ tokens: null, costUsd: null });
});

test("plans, notices and compaction are recorded, and other sessions' updates are not", async () => {
  const entries = [{ content: "Read", priority: "high", status: "pending" }];
  const events = await run([
    update("notice", { severity: "warning", title: "Low quota" }),
    update("compaction_update", { compactionId: "c", status: "completed" }),
    update("compaction_update", { compactionId: "c", status: "completed", summary: [] }),
    update("plan", { entries }),
    { ...message("m", "not ours"), session: "other" },
    update("from_a_later_version", {}),
    { say: "ok" },
  ]);
  expect(valuesOf(events, "turn")).toMatchObject([
    { role: "system", content: "Low quota" },
    { role: "system", content: expect.stringContaining("compacted") },
    { toolCalls: [{ tool: "plan", input: entries }] },
    { content: "ok" },
  ]);
});

test.each([
  ["refusal", "adapter_error", "refused"],
  ["max_tokens", "adapter_error", "token limit"],
  ["max_turn_requests", "max_turns", "limit"],
  ["cancelled", "cancelled", "stopped"],
  ["tired", "adapter_error", "tired"],
])("the stop reason %s is no finished answer", async (reason, error, words) => {
  const events = await run([{ say: "half" }, stop(reason)]);
  expect(events.at(-1)).toMatchObject({ event: "error", value: { error, message: expect.stringContaining(words) } });
  expect(valuesOf(events, "turn")).toMatchObject([{ content: "half", partial: true }]);
});

test("a response is whole when the model fails on the next", async () => {
  const error = { code: -32603, message: "Internal error", data: { details: "No credit left" } };
  const events = await run([call("1"), finish("1"), { reply: { error } }]);
  expect(valuesOf(events, "turn")).toMatchObject([{ partial: false }]);
  expect(events.at(-1).value.message).toContain("No credit left");
});

test("maxTurns cancels the response after the last allowed", async () => {
  const two = [call("1"), finish("1"), call("2"), finish("2")];
  expect(answerOf(await run([...two.slice(2), { say: "in time" }], "two"))).toBe("in time");
  const heeding = await run([...two, { say: "more" }, { cancelled: true }, { say: "!" }, stop("cancelled")], "two");
  expect(outline(heeding).at(-1)).toEqual(["more!"]);
  const deaf = await run([...two, { say: "more" }, { sleep: 100_000 }], "two");
  expect([heeding, deaf].map((events) => events.at(-1).value.error)).toEqual(["max_turns", "max_turns"]);
});

test("cost is counted for each run from the session's total", async () => {
  const session = await house.open("acp");
  const costOf = async (amount) => {
    const events = await house.send(session, steps({ say: "." }, mark({ cost: { amount, currency: "USD" } })));
    return events.at(-1).value.costUsd;
  };
  expect([await costOf(0.5), await costOf(0.75), await costOf(0.125)]).toEqual([0.5, 0.25, 0.125]);
});

test("the last response's tokens are not passed off as the run's", async () => {
  const usage = { inputTokens: 7, outputTokens: 2, totalTokens: 9 };
  const list = [call("1"), finish("1"), { say: "." }, stop("end_turn", { usage })];
  expect((await run(list)).at(-1).value.tokens).toEqual({ in: 7, out: 2 });
  expect((await run(list, "last")).at(-1).value.tokens).toBeNull();
});

test("work between prompts is a run of its own, and no part of the next answer", async () => {
  const session = await house.open("acp");
  const all = await house.follow(session);
  const later = [{ sleep: 50 }, mark(), call("1"), finish("1", "built"), { say: "later" }];
  expect(answerOf(await house.send(session, steps({ say: "now" }, stop("end_turn"), ...later)))).toBe("now");
  const { runId } = await all.until(({ value }) => value.origin === "agent");
  await all.until("done");
  expect(outline(all.seen.filter((event) => event.runId === runId))).toEqual([["", "1"], ["later"]]);
  expect(outline(await house.send(session, "next"))).toEqual([["next"]]);
  await all.close();
});

test("a result and a cost that come after their run are recorded in a run of the agent's own", async () => {
  const session = await house.open("acp");
  const all = await house.follow(session);
  const cost = (amount) => mark({ cost: { amount, currency: "USD" } });
  const printed = progress("1", { _meta: { terminal_output: { data: "built" } } });
  const later = [{ sleep: 50 }, printed, cost(0.75), finish("1")];
  await house.send(
    session,
    steps(call("1", { rawInput: "make" }), { say: "now" }, cost(0.5), stop("end_turn"), ...later),
  );
  await all.until(({ value }) => value.origin === "agent");
  expect((await all.until("turn")).value.toolCalls).toMatchObject([{ input: "make", output: "built" }]);
  expect((await all.until("done")).value.costUsd).toBe(0.25);
  await all.close();
});
