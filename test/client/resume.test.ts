// The client against a real house, through a TCP relay that drops and stalls connections.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { ConnectionError, SumeruClient } from "@sumeru/client";
import { expect, onTestFinished, test } from "vitest";
import { startHouse } from "../support/house.ts";

const config = { gateways: { demo: { adapter: "demo" }, slow: { adapter: "demo", config: { delayMs: 3 } } } };
const house = await startHouse(config);
const direct = new SumeruClient({ url: house.url });
const words = Array.from({ length: 60 }, (_, at) => `部署${at}`).join(" ");

/** `plan(n)` gives the nth connection's fault: after `bytes` or the text `endAfter`, it ends or will `stall`. */
async function relay(plan) {
  const sockets = [];
  const server = createServer((caller) => {
    let { bytes = Number.POSITIVE_INFINITY, stall, endAfter } = plan(sockets.length) ?? {};
    sockets.push(caller);
    const upstream = connect(new URL(house.url).port, "127.0.0.1").on("error", () => caller.destroy());
    caller.on("error", () => {}).on("close", () => upstream.destroy());
    caller.pipe(upstream).on("data", (chunk) => {
      if (bytes < 0) return;
      caller.write(chunk.subarray(0, bytes));
      bytes = endAfter && chunk.includes(endAfter) ? -1 : bytes - chunk.length;
      if (bytes < 0 && !stall) caller.end();
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, sockets, close };
}

async function all(events, each = () => {}) {
  const seen = [];
  for await (const event of events) {
    seen.push(event);
    await each(event);
  }
  return seen;
}

const idsOf = (events) => events.flatMap(({ id }) => id ?? []);
const textOf = (events) => events.map(({ event, value }) => (event === "delta" ? value.text : "")).join("");

test("dropped sockets repeat and lose neither events nor text", async () => {
  const { url, sockets } = await relay((n) => ({ bytes: 900 + n * 211 }));
  const { id } = await direct.createSession("slow");
  const events = await all(new SumeruClient({ url }).send(id, `/say ${words}\n/tool x\n/say ${words}`));
  expect(sockets.length).toBeGreaterThan(2);
  expect([idsOf(events), textOf(events)]).toEqual([[1, 3, 4, 5, 6], words + words]);
});

test("a message whose reply is lost runs once", async () => {
  const { url } = await relay((n) => n < 2 && { bytes: 0 });
  const { id } = await direct.createSession("demo");
  expect((await new SumeruClient({ url }).ask(id, "/say once")).output).toBe("once");
  expect((await direct.session(id)).turns).toBe(2);
});

test.each([0, 700])("a connection that falls silent after %i bytes is replaced", async (bytes) => {
  const { url } = await relay((n) => n === 0 && { bytes, stall: true });
  const { id } = await direct.createSession("slow");
  const told = [];
  const client = new SumeruClient({ url, silenceMs: 1500, onConnection: (lost) => told.push(lost?.message ?? null) });
  expect(textOf(await all(client.send(id, `/say ${words}`)))).toBe(words);
  expect(told.slice(0, 2)).toEqual([expect.stringContaining("silent"), null]);
});

test("a run goes on through the next URL", async () => {
  const first = await relay(() => null);
  const { id } = await direct.createSession("slow");
  const client = new SumeruClient({ url: [first.url, house.url] });
  const events = await all(client.send(id, `/sleep 200\n/say ${words}`), first.close);
  expect([textOf(events), client.url]).toEqual([words, house.url]);
});

test("it gives up when the house stays away", async () => {
  const { url, close } = await relay(() => null);
  const { id } = await direct.createSession("demo");
  const run = new SumeruClient({ url, reconnectMs: 200 }).send(id, "/sleep 60000");
  await expect(all(run, close)).rejects.toBeInstanceOf(ConnectionError);
});

test("a connection that only ever repeats old text is no progress", async () => {
  const { id } = await direct.createSession("demo");
  const run = direct.send(id, "/say so far\n/sleep 60000");
  while ((await run.next()).value.event !== "delta");
  const { url, sockets } = await relay(() => ({ endAfter: "so far" }));
  const resumed = new SumeruClient({ url, reconnectMs: 300 }).resume(id, { after: 2 });
  await expect(all(resumed)).rejects.toBeInstanceOf(ConnectionError);
  expect(sockets.length).toBeLessThan(10);
});

test("an abort ends the waiting and not the run, which resume picks up", async () => {
  const { id } = await direct.createSession("demo");
  const stop = new AbortController();
  const run = direct.send(id, "/ask x\n/say later", { signal: stop.signal });
  const waiting = all(run, ({ event }) => void (event === "permission" && setTimeout(() => stop.abort("enough"))));
  await expect(waiting).rejects.toBe("enough");
  const events = await all(direct.resume(id), ({ event, value }) => {
    if (event === "permission" && !value.decision) return direct.answer(id, value.requestId, "allow");
  });
  expect([textOf(events), events.at(-1).event]).toEqual(["later", "done"]);
});

test.each(["SIGTERM", "SIGKILL"])("after %s and a restart, each stream goes on where it was", async (signal) => {
  const mortal = await startHouse(config);
  const client = new SumeruClient({ url: mortal.url });
  const { id } = await client.createSession("demo");
  const followed = all(client.follow(id));
  const running = client.send(id, "/say half\n/sleep 60000");
  while ((await running.next()).value.event !== "delta");
  const queued = client.send(id, "/say queued", { queue: true });
  await queued.next();
  const rests = Promise.all([all(running), all(queued)]);
  await mortal.restart(signal);

  const [cut, waited] = await rests;
  expect([textOf(cut), cut.at(-1).value.error]).toEqual(["", "interrupted"]);
  expect([textOf(waited), waited.at(-1).event]).toEqual(["queued", "done"]);
  await client.close(id);
  const { lastEventId } = await client.session(id);
  expect(idsOf(await followed)).toEqual(Array.from({ length: lastEventId }, (_, at) => at + 1));
  expect(textOf(await followed)).toMatch(/^(half)?queued$/);
});
