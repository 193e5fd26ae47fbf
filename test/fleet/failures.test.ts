import { SumeruClient } from "@sumeru/client";
import { expect } from "vitest";
import { answerOf, scratch } from "../support/house.ts";
import { fleetOf, idOf, namesAt, nats, openOn, refusal, test } from "./fleet.ts";

/** Runs a message through the client, does `upset` at its first turn, and gives the stored events that came. */
async function sendThrough(fronts, session, upset) {
  const client = new SumeruClient({ url: fronts.map(({ url }) => `${url}/nodes/b`) });
  const events = [];
  for await (const event of client.send(idOf(session), "/tool one\n/sleep 1000\n/tool two\n/sleep 1000\n/say three")) {
    if (event.event === "turn" && !events.some((seen) => seen.event === "turn")) await upset();
    if (event.id) events.push(event);
  }
  return events;
}

async function expectWhole(events, b, session) {
  const stored = (await (await b.resume(`/sessions/${idOf(session)}`, 0)).all()).filter(({ id }) => id);
  expect(events.map(({ id, value }) => [id, value])).toEqual(stored.map(({ id, value }) => [id, value]));
  expect(answerOf(events)).toBe("three");
  expect((await b.get(`/sessions/${idOf(session)}`)).turns).toBe(4);
}

test("when the node in front is killed, the client resumes through another, and it drops out within 15 s", async () => {
  const { a, b, c } = await fleetOf({ a: {}, b: {}, c: {} });
  const session = await openOn(a, "b");
  let killedAt;
  const events = await sendThrough([a, c], session, () => {
    killedAt = Date.now();
    return a.stop("SIGKILL");
  });
  await expectWhole(events, b, session);
  expect(refusal(await c.call("GET", "/nodes/a/gateways"))).toBe("503 node_unavailable");
  await expect.poll(() => namesAt(c), { timeout: killedAt + 15_000 - Date.now(), interval: 200 }).toEqual(["b", "c"]);
});

test("when a session's own node is killed or stopped, its run ends as it would locally", async () => {
  let { a, b } = await fleetOf({ a: {}, b: {} });
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const session = await openOn(a, "b");
    const events = await sendThrough([a], session, async () => (b = await b.restart(signal)));
    expect(events.at(-1).value.error).toBe("interrupted");
    expect(answerOf(await a.send(session, "/say on"))).toBe("on");
  }
  await b.stop();
  expect(await namesAt(a)).toEqual(["a"]);
});

test("a second node of one name is refused, and the first goes on", async () => {
  const { server, a, b } = await fleetOf({ a: {}, b: {} });
  await expect(server.node("b")).rejects.toMatchObject({
    exitCode: 1,
    message: expect.stringContaining('live node "b"'),
  });
  expect(await namesAt(a)).toEqual(["a", "b"]);
  expect((await b.get(`/sessions/${idOf(await openOn(a, "b"))}`)).status).toBe("idle");
  const twins = await Promise.allSettled([server.node("twin"), server.node("twin")]);
  expect(twins.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test.each(["with its data", "without its data"])("when NATS restarts %s, nothing is lost", async (how) => {
  const { server, a, b, c } = await fleetOf({ a: {}, b: {}, c: {} });
  const session = await openOn(a, "b");
  const events = await sendThrough([a], session, async () => {
    await server.stop();
    for (const path of ["/nodes", "/nodes/b/gateways", "/sessions?scope=fleet"]) {
      const since = Date.now();
      expect((await c.call("GET", path)).status).toBe(503);
      expect(Date.now() - since).toBeLessThan(2500);
    }
    expect(answerOf(await a.send(await a.open(), "/say local"))).toBe("local");
    expect(answerOf(await a.send(await openOn(a, "a"), "/say own"))).toBe("own");
    await server.start(how === "with its data" ? {} : { store: scratch() });
  });
  await expectWhole(events, b, session);
  await expect.poll(() => namesAt(c)).toEqual(["a", "b", "c"]);
});

test("while NATS hangs, calls get a 503 in seconds", async () => {
  const { server, a } = await fleetOf({ a: {}, b: {} });
  server.signal("SIGSTOP");
  const replies = await Promise.all(["/nodes", "/nodes/b/gateways"].map((path) => a.call("GET", path)));
  expect(replies.map(({ status }) => status)).toEqual([503, 503]);
  server.signal("SIGCONT");
  await expect.poll(async () => (await a.call("GET", "/nodes/b/gateways")).status).toBe(200);
}, 40_000);

test("a house starts while NATS is down, and joins when it is up", async () => {
  const server = await nats();
  await server.stop();
  const a = await server.node("a");
  await expect.poll(a.stdout).toContain("not in the fleet yet");
  expect(refusal(await a.call("GET", "/nodes"))).toBe("503 node_unavailable");
  await server.start();
  await expect.poll(() => namesAt(a)).toEqual(["a"]);
});
