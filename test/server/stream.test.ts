import { connect } from "node:net";
import { beforeAll, expect, test } from "vitest";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";

let house;
beforeAll(async () => {
  house = await startHouse({
    gateways: { demo: { adapter: "demo" }, slow: { adapter: "demo", config: { delayMs: 5 } } },
  });
});

const stored = (events) => events.filter(({ id }) => id);
const names = (events) => events.map(({ event }) => event);
const textOf = (events) =>
  valuesOf(events, "delta").reduce((text, delta) => (delta.offset === text.length ? text + delta.text : "a gap"), "");

test("a run streams in order, and each turn's deltas come before its tools", async () => {
  const session = await house.open();
  const stream = await house.stream(session, "/think Hm\n/say Looking\n/tool 部署完成\n/say Done");
  const events = await stream.all();
  expect(names(events)).toEqual(["run", "delta", "delta", "tool", "turn", "delta", "turn", "done"]);
  expect(valuesOf(events, "delta")).toEqual([
    { kind: "reasoning", text: "Hm", index: 1, offset: 0 },
    { kind: "text", text: "Looking", index: 1, offset: 0 },
    { kind: "text", text: "Done", index: 2, offset: 0 },
  ]);
  expect(valuesOf(events, "turn")[0]).toMatchObject({
    content: "Looking",
    reasoning: "Hm",
    partial: false,
    toolCalls: [{ tool: "echo", output: "部署完成", isError: false, durationMs: null, exitCode: null }],
  });
  expect(events.at(-1)).toMatchObject({
    type: "@sumeru/summary",
    value: { turnCount: 2, tokens: null, costUsd: null },
  });
  expect(stream.headers.get("x-accel-buffering")).toBe("no");
  expect((await house.turns(session)).slice(1)).toEqual(valuesOf(events, "turn"));
});

test("each event's data is one line, whatever the text", async () => {
  const session = await house.open();
  const text = await (
    await house.request("POST", `${session}/messages`, { content: "a\u2028b\r\nevent: done\u0085" })
  ).text();
  expect(text).not.toMatch(/[\r\u0085\u2028]/);
  expect(text.match(/^event: done$/gm)).toHaveLength(1);
});

test("resuming from any id gives exactly the rest of that run, also after a restart", async () => {
  let own = await startHouse();
  const session = await own.open();
  const first = stored(await own.send(session, "/tool a\n/tool b\n/say c"));
  const second = stored(await own.send(session, "/say d"));
  for (const _ of ["before", "after"]) {
    for (const [at, { id }] of first.entries())
      expect(await (await own.resume(session, id)).all()).toEqual(first.slice(at + 1));
    expect(await (await own.resume(session, 0)).all()).toEqual(second);
    own = await own.restart("SIGKILL");
  }
  expect((await own.send(session, "Again"))[0].id).toBe(second.at(-1).id + 1);
});

test("Last-Event-ID never starts a run", async () => {
  const session = await house.open();
  const resume = (id) => house.call("POST", `${session}/messages`, { content: "Hello" }, { "last-event-id": id });
  for (const id of ["0", "1", "-1", "abc", "1.5", ""])
    expect((await resume(id)).value.error).toBe("invalid_last_event_id");
  expect(await house.turns(session)).toEqual([]);
});

test("a caller that drops does not cancel the run, and gets the open turn's text when it returns", async () => {
  const session = await house.open();
  const dropped = await house.stream(session, "/say So far\n/ask go on\n/say The end");
  const { id, value } = await dropped.until("permission");
  await dropped.close();
  expect((await house.get(session)).status).toBe("active");

  const resumed = await house.resume(session, id);
  expect((await resumed.until("delta")).value).toMatchObject({ text: "So far", offset: 0 });
  await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "allow" });
  expect(answerOf(await resumed.all())).toBe("The end");
  expect(stored(resumed.seen)[0].id).toBe(id + 1);
});

test("/events has the whole session, user turns too, and then follows it", async () => {
  const session = await house.open("slow");
  await house.send(session, "/say One");
  const all = await house.follow(session);
  const rest = await house.follow(session, (await all.until("done")).id);
  const answer = answerOf(await house.send(session, "/say Two words and a few more"));
  await Promise.all([all.until("done"), rest.until("done")]);
  expect(stored(all.seen).map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(valuesOf(rest.seen, "turn").map(({ role }) => role)).toEqual(["user", "assistant"]);
  expect(textOf(rest.seen)).toBe(answer);
  await Promise.all([all.close(), rest.close()]);
});

test("a reader that stalls holds nobody up, and loses nothing", async () => {
  const session = await house.open();
  const stalled = await house.stream(session, "/burst 1000000");
  const other = await (await house.resume(session, 0)).all();
  expect(answerOf(other).endsWith("chunk 999999 ")).toBe(true);
  const events = await stalled.all();
  expect(textOf(events) === answerOf(other)).toBe(true);
});

test("a heartbeat has no id, so a reconnect after it skips nothing", async () => {
  const session = await house.open();
  const stream = await house.stream(session, "/ask wait");
  const { id, value } = await stream.until("permission");
  expect(await stream.until("heartbeat")).toMatchObject({ id: undefined, value: { elapsed: expect.any(Number) } });
  await stream.close();
  await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "deny" });
  expect(names(stored(await (await house.resume(session, id)).all()))).toEqual(["permission", "turn", "turn", "done"]);
});

test("after kill -9 the run is closed, its tool call is in the history, and the session goes on", async () => {
  let own = await startHouse();
  const session = await own.open();
  const { id } = await (await own.stream(session, "/tool finished\n/ask unfinished")).until("permission");
  own = await own.restart("SIGKILL");
  const rest = await (await own.resume(session, id)).all();
  expect(rest).toMatchObject([
    { event: "turn", value: { partial: true, toolCalls: [{ input: { text: "unfinished" }, output: null }] } },
    { event: "error", value: { error: "interrupted" } },
  ]);
  expect(answerOf(await own.send(session, "/recall"))).toContain("/tool finished");
});

test("SIGTERM gives each open stream its partial turn and closing event", async () => {
  const own = await startHouse();
  const sessions = [await own.open(), await own.open()];
  const streams = await Promise.all(sessions.map((session) => own.stream(session, "/say Half\n/sleep 60000")));
  streams.push(await own.follow(sessions[0]));
  await Promise.all(streams.map((stream) => stream.until("delta")));
  expect(await own.stop()).toBe(0);
  for (const stream of streams) {
    expect((await stream.all()).slice(-2)).toMatchObject([
      { event: "turn", value: { content: "Half", partial: true } },
      { event: "error", value: { error: "interrupted" } },
    ]);
  }
});

test("HEAD on a stream leaves the connection free for the next request", async () => {
  const socket = connect(Number(new URL(house.url).port), "127.0.0.1");
  let replies = "";
  socket.on("data", (data) => (replies += data));
  for (const line of [`HEAD ${await house.open()}/events`, "GET /health"]) {
    socket.write(`${line} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  }
  await expect.poll(() => replies).toMatch(/text\/event-stream.*@sumeru\/health/s);
  socket.destroy();
});
