import fc from "fast-check";
import { expect, test } from "vitest";
import { History } from "../src/session/history.ts";
import { Accounts } from "../src/timeline/accounts.ts";

/** Events from `[ms, name, value, runId]`, with their ids and turn indexes. */
function logOf(entries) {
  let index = 0;
  return entries.map(([ms, event, value = {}, runId = "a"], at) => ({
    id: at + 1,
    event,
    runId,
    at: new Date(ms).toISOString(),
    value: event === "turn" ? { index: index++, role: "assistant", content: "", tokens: null, ...value } : value,
  }));
}

test("pages that overlap, in any order, give the history that one reading gives", () => {
  const entries = fc.array(fc.constantFrom("turn", "turn", "done", "error", "retry", "tool", "permission"));
  const check = (names, starts) => {
    const log = logOf(["turn", ...names].map((name) => [0, name, { decision: "allow" }]));
    const turns = log.filter(({ event }) => event === "turn");
    const [whole, paged] = [new History(), new History()];
    expect(whole.add(log, 0)).toBe(turns.length);
    for (const offset of [...starts.map((start) => start % turns.length), ...turns.keys()]) {
      paged.add(log.slice(turns[offset - 1]?.id ?? 0, (turns[offset + 2]?.id ?? log.length + 1) - 1), offset);
    }
    for (let index = 0; index <= turns.length; index++) expect(paged.row(index)).toEqual(whole.row(index));
  };
  fc.assert(fc.property(entries, fc.array(fc.nat()), check), { seed: 1 });
});

test("time goes to the model, the tools and the wait for permission, and none to the queue", () => {
  const call = (tool, durationMs) => ({ tool, durationMs, isError: tool === "b" });
  const log = logOf([
    [0, "run"],
    [0, "turn", { role: "user" }],
    [50, "run", {}, "queued"],
    [100, "tool"],
    [110, "permission", { requestId: "1" }],
    [610, "permission", { requestId: "1", decision: "allow" }],
    [700, "turn", { toolCalls: [call("a", 20), call("b", null), call("a", null)] }],
    [800, "tool"],
    [900, "turn", { toolCalls: [call("a", 30)], tokens: { input: 5, output: 1 } }],
    [900, "done", { tokens: { in: 50, out: 10 }, costUsd: 0.5 }],
    [905, "turn", { role: "user" }, "queued"],
    [925, "turn", { role: "system" }, "queued"],
    [945, "turn", { tokens: { input: 7, output: 2 } }, "queued"],
  ]);
  const accounts = new Accounts();
  for (const event of [...log.slice(0, 8), ...log.slice(7)]) accounts.add(event);
  expect(accounts.steps.filter(({ role }) => role === "assistant").map(({ spent }) => spent)).toEqual([
    { model: 100, tools: 100, waiting: 500 },
    { model: 170, tools: 30, waiting: 0 },
    { model: 40, tools: 0, waiting: 0 },
  ]);
  expect(accounts.spent).toEqual({ model: 310, tools: 130, waiting: 500 });
  expect(accounts).toMatchObject({ tokens: { input: 57, output: 12 }, costUsd: 0.5 });
  expect(Object.fromEntries(accounts.tools)).toEqual({
    a: { calls: 3, failures: 0, ms: 90 },
    b: { calls: 1, failures: 1, ms: 40 },
  });
});
