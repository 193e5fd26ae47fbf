import { beforeAll, describe, expect, test } from "vitest";
import { answerOf, eventStream, startHouse, valuesOf } from "../support/house.ts";
import { ask, probeHouse } from "./probe.ts";

const demo = (config) => ({ adapter: "demo", config });
let house;
beforeAll(async () => {
  const hasty = demo({ sendTimeoutMs: 300, permissionTimeoutMs: 50 });
  house = await startHouse({ gateways: { demo: demo(), hasty, allow: demo({ permissions: "allow" }) } });
});

const contents = async (session, at = house) => (await at.turns(session)).map(({ content }) => content);

async function busySession(at = house) {
  const session = await at.open();
  const running = await at.stream(session, "/say Half\n/sleep 60000");
  await running.until("delta");
  return { session, running };
}

test("of many messages at once one runs, and the others get 409 and are not recorded", async () => {
  const session = await house.open();
  const replies = await Promise.all(
    [1, 2, 3, 4].map(() => house.request("POST", `${session}/messages`, { content: "/ask x" })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect(await contents(session)).toEqual(["/ask x"]);
});

test("cancel records the partial turn, and the session takes a message at once", async () => {
  const { session, running } = await busySession();
  expect((await house.call("POST", `${session}/cancel`)).status).toBe(204);
  expect(answerOf(await house.send(session, "/say Next"))).toBe("Next");
  expect((await running.all()).slice(-2)).toMatchObject([
    { value: { content: "Half", partial: true } },
    { value: { error: "cancelled" } },
  ]);
  expect((await house.call("POST", `${session}/cancel`)).status).toBe(204);
});

test("a timeout suspends the run, and the next message continues", async () => {
  const session = await house.open("hasty");
  const events = await house.send(session, "/say Half\n/sleep 60000");
  expect(events.at(-1)).toMatchObject({ event: "suspend", value: { reason: "timeout", nativeId: session.slice(-30) } });
  const asJson = await house.call(
    "POST",
    `${session}/messages`,
    { content: "/sleep 60000" },
    { accept: "application/json" },
  );
  expect([asJson.status, asJson.value.error]).toEqual([504, "adapter_timeout"]);
  expect(answerOf(await house.send(session, "/recall"))).toContain("/say Half");
});

test("closing a session ends its running and queued runs", async () => {
  const { session, running } = await busySession();
  const queued = await house.stream(session, "Later", { queue: true });
  await house.call("DELETE", session);
  for (const stream of [running, queued]) expect((await stream.all()).at(-1).value.error).toBe("cancelled");
});

describe("queue", () => {
  test("messages run in order, each on its own stream, and one can be withdrawn", async () => {
    const { session } = await busySession();
    const streams = [];
    for (const word of ["one", "two", "three"])
      streams.push(await house.stream(session, `/say ${word}`, { queue: true }));
    const { runId } = (await streams[1].until("run")).value;
    await house.call("POST", `${session}/cancel`, { runId });
    await house.call("POST", `${session}/cancel`);
    const [one, two, three] = await Promise.all(streams.map((stream) => stream.all()));
    expect([answerOf(one), two.at(-1).value.error, answerOf(three)]).toEqual(["one", "cancelled", "three"]);
    expect((await contents(session)).slice(1)).toEqual(["Half", "/say one", "one", "/say three", "three"]);
  });

  test.each(["SIGKILL", "SIGTERM"])("they are kept across %s", async (signal) => {
    let own = await startHouse();
    const { session } = await busySession(own);
    const ids = [];
    for (const word of ["一", "二"])
      ids.push((await (await own.stream(session, `/say ${word}`, { queue: true })).until("run")).id);
    own = await own.restart(signal);
    expect(answerOf(await (await own.resume(session, ids[1])).all())).toBe("二");
    expect((await contents(session, own)).slice(-4)).toEqual(["/say 一", "一", "/say 二", "二"]);
  });

  test("the 101st gets 429", async () => {
    const { session } = await busySession();
    const send = () => house.request("POST", `${session}/messages`, { content: "x", queue: true });
    const statuses = (await Promise.all(Array.from({ length: 101 }, send))).map(({ status }) => status);
    expect(statuses.filter((status) => status !== 200)).toEqual([429]);
    await house.call("DELETE", session);
  });
});

test("an Idempotency-Key joins the first run: at once, afterwards and after a restart", async () => {
  let own = await startHouse();
  const session = await own.open();
  const send = (content = "/sleep 50\n/say Once") =>
    own.request("POST", `${session}/messages`, { content }, { "idempotency-key": "k" });
  const run = async () => (await (await eventStream(await send())).all()).filter(({ id }) => id);
  const [first, ...others] = await Promise.all([run(), run(), run()]);
  own = await own.restart();
  for (const events of [...others, await run()]) expect(events).toEqual(first);
  expect((await send("Another")).status).toBe(400);
  expect(await contents(session, own)).toHaveLength(2);
});

describe("permissions", () => {
  test.each([
    ["allow", false],
    ["deny", true],
  ])("%s reaches the agent and the record, once", async (decision, isError) => {
    const session = await house.open();
    const stream = await house.stream(session, "/ask rm");
    const { requestId } = (await stream.until("permission")).value;
    const answer = async () => (await house.call("POST", `${session}/permissions/${requestId}`, { decision })).status;
    expect([await answer(), await answer()]).toEqual([204, 404]);
    const events = await stream.all();
    expect(valuesOf(events, "permission")[1]).toEqual({ requestId, tool: "echo", input: { text: "rm" }, decision });
    expect(valuesOf(events, "turn")[0].toolCalls[0].isError).toBe(isError);
  });

  test("an unanswered request ends the run, and says how to allow it", async () => {
    const events = await house.send(await house.open("hasty"), "/ask rm");
    expect(events.at(-1).value).toEqual({
      error: "permission_timeout",
      message: expect.stringContaining("permissions: allow"),
    });
    expect(valuesOf(events, "permission").at(-1).decision).toBe("cancelled");
  });

  test("the operator's allow answers it, on the record", async () => {
    const events = await house.send(await house.open("allow"), "/ask rm");
    expect(valuesOf(events, "permission")).toMatchObject([{ decision: "allow" }]);
    expect(events.at(-1).event).toBe("done");
  });
});

test("work that the agent starts is a run of its own, and a message waits for it", async () => {
  const session = await house.open();
  const all = await house.follow(session);
  await house.send(session, "/later 1 /ask background");
  const { value, runId } = await all.until("permission");
  const message = await house.stream(session, "/say Mine");
  await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "allow" });
  expect(valuesOf(await message.all(), "turn").map(({ content }) => content)).toEqual(["Mine"]);
  expect(valuesOf(all.seen, "run")).toContainEqual({ runId, origin: "agent" });
  await all.close();
});

test.each([
  ["cancelled", (own, session) => own.call("POST", `${session}/cancel`)],
  ["interrupted", (own) => own.stop()],
])("a message that waits only for the agent's own work is %s like one that runs", async (error, stop) => {
  const own = await startHouse();
  const session = await own.open();
  const all = await own.follow(session);
  await own.send(session, "/later 1 /sleep 60000");
  await all.until(({ value }) => value.origin === "agent");
  const message = await own.stream(session, "/say Too late");
  await stop(own, session);
  expect((await message.all()).at(-1).value.error).toBe(error);
});

test("after kill -9, a message that waited for the agent's own work runs only if it was sent with queue", async () => {
  let own = await startHouse();
  const session = await own.open();
  const before = await own.follow(session);
  await own.send(session, "/later 1 /sleep 60000");
  await before.until(({ value }) => value.origin === "agent");
  for (const body of [{ content: "/say Too late" }, { content: "/say Queued", queue: true }]) {
    own.call("POST", `${session}/messages`, body, { accept: "application/json" }).catch(() => {});
    await before.until(({ event, value }) => event === "queued" && value.content === body.content);
  }
  own = await own.restart("SIGKILL");
  const said = async () => (await own.turns(session)).slice(2).map(({ content }) => content);
  await expect.poll(said).toEqual(["/say Queued", "Queued"]);
});

describe("an agent that misbehaves gives one error, and the session goes on", () => {
  test.each([
    ["say nothing", /without an answer/],
    ["flood", /more than 64 MiB/],
    ["flood of calls", /more than 64 MiB/],
  ])("%s", async (content, message) => {
    const own = await probeHouse();
    const session = await own.open("probe");
    const { value } = await own.call("POST", `${session}/messages`, { content }, { accept: "application/json" });
    expect(value).toEqual({ error: "adapter_error", message: expect.stringMatching(message) });
    expect((await ask(own, session)).content).toMatch(/hello$/);
  });

  test("one that ignores a cancel is closed", async () => {
    const own = await probeHouse();
    const session = await own.open("probe");
    const stream = await own.stream(session, "ignore the abort");
    await stream.until("delta");
    await own.call("POST", `${session}/cancel`);
    expect((await stream.all()).at(-1).value.error).toBe("cancelled");
    expect(await ask(own, session)).toMatchObject({ agent: 2, alive: 1 });
  });

  test("one that hangs at start gives its place back", async () => {
    const own = await probeHouse({ hangAtStart: true, startTimeoutMs: 100, maxProcesses: 1 });
    for (const _ of [1, 2]) {
      const { value } = (await own.send(await own.open("probe"), "hello")).at(-1);
      expect(value).toEqual({ error: "adapter_timeout", message: expect.stringContaining("did not start") });
    }
  });
});
