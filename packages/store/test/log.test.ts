import { encode, rfc8949EncodeOptions } from "cborg";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hashOf, toCbor } from "../src/ocas/hash.ts";
import { call, done, exchange, logOf, newSession, newStore, opening, said, turn } from "./stores.ts";

test.each([
  ["CTS5P6RD8HMCS", { type: "string" }, "7VQ43ZSJTEWA7"],
  ["CTS5P6RD8HMCS", { type: "object" }, "944RT37WX1PQ5"],
  ["FRBAB1BF0ZBCS", { name: "Alice", age: 30 }, "9W3MGR3184QYE"],
])("a node of type %s with %j has OCAS's hash", (type, payload, hash) => {
  expect(hashOf(type, payload)).toBe(hash);
});

test("JSON data is encoded as RFC 8949 orders it", () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    expect(Buffer.from(toCbor(value))).toEqual(Buffer.from(encode(value, rfc8949EncodeOptions)));
  });
  const keys = ["b", "aa", "é", "中", "😀", "\uffff", "\uffffa", "z".repeat(24), "a".repeat(300), "", "10", "9"];
  fc.assert(property, { seed: 1, numRuns: 500, examples: [[Object.fromEntries(keys.map((key) => [key, 1.5]))]] });
});

test("events get ids, indexes and hashes, and are the same after a restart", async () => {
  const store = await newStore();
  const id = await newSession(store, "demo", { cwd: "/work" });
  const events = [...(await exchange(store, id, "  first\n message ")), ...(await exchange(store, id, "second"))];
  await store.close();

  const again = await newStore(store.dataDir);
  expect(logOf(again, id)).toEqual(events);
  expect(events.map((event) => event.id)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect([...again.turns(id, 1)].map(({ index }) => index)).toEqual([1, 2, 3]);
  expect(again.session(id)).toMatchObject({ title: "first message", turns: 4, config: { cwd: "/work" } });
  const { name, type, payload } = again.node(events[1].value.hash);
  expect([name, hashOf(type, payload)]).toEqual(["@sumeru/turn", events[1].value.hash]);
  expect(again.node(type).name).toBe("@ocas/schema");
});

test("whatever an agent puts in a tool's input is read back as append gave it", async () => {
  const store = await newStore();
  const cycle = {};
  Object.assign(cycle, { a: cycle, b: cycle });
  const examples = [
    undefined,
    "\ud800 \0 \ufeff",
    JSON.parse('{"__proto__": {"a": 1}, "constructor": 1, "toJSON": 2, "n": [1e999, -0, 1e300, 9007199254740993]}'),
    JSON.parse(`${"[".repeat(100_000)}${"]".repeat(100_000)}`),
    cycle,
  ].map((input) => [input]);
  const inputs = fc.anything({ withBigInt: true, withDate: true, withSparseArray: true, stringUnit: "binary" });
  const property = fc.asyncProperty(inputs, async (input) => {
    const id = await newSession(store);
    const events = await exchange(store, id, "go", "ok", { toolCalls: [call("tool", input)] });
    expect(JSON.stringify(logOf(store, id))).toBe(JSON.stringify(events));
    const { type, payload } = store.node(events[3].value.hash);
    expect(hashOf(type, payload)).toBe(events[3].value.hash);
    expect(events[2].value).toHaveProperty("input");
  });
  await fc.assert(property, { seed: 1, examples });
});

test("an append is all or nothing, and its failure spares the others of its commit", async () => {
  const store = await newStore();
  const id = await newSession(store);
  const results = await Promise.allSettled([
    store.append(id, [opening("a")]),
    store.append(id, [turn("a", "user", "lost"), opening("a")]),
    store.append("ses_unknown", [opening("b")]),
    store.append(id, [done("a")]),
  ]);
  expect(results.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    "record_error",
    "session_not_found",
    undefined,
  ]);
  expect(logOf(store, id).map(({ event }) => event)).toEqual(["run", "done"]);
});

test("a run is found by its id, an event, its key or as the latest message's", async () => {
  const store = await newStore();
  const id = await newSession(store);
  await store.append(id, [{ ...opening("a"), idempotencyKey: "key" }, opening("b"), done("a"), opening("c", "agent")]);
  const first = { sessionId: id, runId: "a", firstEventId: 1, closingEventId: 3 };
  for (const by of [{ runId: "a" }, { eventId: 3 }, { idempotencyKey: "key" }]) {
    expect(store.findRun(id, by)).toEqual(first);
  }
  expect(store.findRun(id, "latest-message").runId).toBe("b");
  expect(store.findRun(id, { eventId: 9 })).toBeNull();
  expect(store.openRuns().map(({ runId }) => runId)).toEqual(["b", "c"]);
  expect(store.events(id, 0, "a").map((event) => event.id)).toEqual([1, 3]);
});

test("sessions are listed oldest first, and counted until they are closed", async () => {
  const store = await newStore();
  const ids = [await newSession(store), await newSession(store), await newSession(store)];
  await newSession(store, "other");
  for (let repeat = 0; repeat < 2; repeat++) await store.updateSession(ids[0], { closed: true, agentState: "state" });
  expect(store.sessions("demo", { offset: 1, limit: 5 }).map(({ id }) => id)).toEqual(ids.slice(1));
  expect([store.openSessionCount("demo"), store.openSessionCount("none")]).toEqual([2, 0]);
  expect([store.session(ids[0]).status, store.agentState(ids[0])]).toEqual(["closed", "state"]);
});

test("usage counts a run's summary, or the turns of one that failed, and never a fork", async () => {
  const store = await newStore();
  const id = await newSession(store);
  const answer = (runId) => [opening(runId), turn(runId, "assistant", "", { tokens: { input: 1, output: 2 } })];
  await store.append(id, [...answer("a"), done("a", { tokens: { in: 10, out: 20 }, costUsd: 0.5 })]);
  await store.append(id, [...answer("b"), { event: "error", runId: "b", value: { error: "cancelled", message: "" } }]);
  const fork = await store.forkSession(id, 1, { gateway: "demo", config: {} });
  const spent = { tokens: { input: 11, output: 22 }, costUsd: 0.5 };
  expect(store.usage(2)).toMatchObject([{ gateway: "demo", runs: 2, ...spent }]);
  expect(store.session(id)).toMatchObject(spent);
  expect(fork).toMatchObject({ tokens: { input: 0, output: 0 }, costUsd: null });
});

test("a fork shares its turns' nodes and leaves no run open", async () => {
  const store = await newStore();
  const id = await said(store, "one");
  await exchange(store, id, "two");
  const fork = await store.forkSession(id, 2, { gateway: "other", config: {} });
  expect([...store.turns(fork.id)]).toEqual([...store.turns(id)].slice(0, 3));
  expect(fork).toMatchObject({ gateway: "other", title: "one", forkedFrom: { sessionId: id, atTurn: 2 } });
  expect(store.openRuns()).toEqual([]);
});

test("a fork leaves out a message that was still queued, and closes the run that it cuts", async () => {
  const store = await newStore();
  const id = await newSession(store);
  const queued = [opening("b"), { event: "queued", runId: "b", value: { content: "later" } }];
  const answers = [turn("a", "assistant", "first"), turn("a", "assistant", "second"), done("a")];
  await store.append(id, [opening("a"), turn("a", "user", "go"), ...queued, ...answers]);
  const eventsAt = async (atTurn) => {
    const fork = await store.forkSession(id, atTurn, { gateway: "demo", config: {} });
    return logOf(store, fork.id).map(({ event }) => event);
  };
  expect(await eventsAt(1)).toEqual(["run", "turn", "turn", "error"]);
  expect(await eventsAt(2)).toEqual(["run", "turn", "turn", "turn", "done"]);
  await expect(eventsAt(3)).rejects.toMatchObject({ code: "invalid_request" });
});
