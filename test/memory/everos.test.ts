import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startHouse } from "../support/house.ts";
import { everosProgram, everosSurroundings, extraction } from "./everos-program.ts";
import { config, contents, fact, folder, given, memoryOf, question, tell } from "./setup.ts";

const program = await everosProgram();
const patiently = { timeout: 150_000, interval: 200 };

/** Waits for what EverOS itself gives for the fact. */
const summaryOf = (memory) =>
  vi.waitUntil(
    async () => (await memory.recall(question)).find(({ index, content }) => index === null && content.includes(fact)),
    patiently,
  );

describe.skipIf(!program)("on the real EverOS", { timeout: 240_000 }, () => {
  let everos;
  let house;
  const isUp = () =>
    fetch(`${everos.url}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  /** A loaded machine is slow, so a message waits longer than by default. */
  const configWith = (settings) => ({
    ...config,
    memory: { timeoutMs: 60_000, everos: { url: everos.url, ...settings } },
  });

  /** Stands between a house and EverOS. `calls` lists what passed, and `refuse` may answer with a status instead. */
  async function startRelay() {
    const relay = { calls: [], refuse: () => undefined };
    const server = createServer(async (request, response) => {
      const [path, body] = [request.url, await json(request)];
      const status = relay.refuse(path);
      if (status) return response.writeHead(status).end();
      const headers = { "content-type": "application/json" };
      const answer = await fetch(everos.url + path, { method: "POST", headers, body: JSON.stringify(body) });
      relay.calls.push({ path, action: path.split("/").at(-1), status: answer.status, ...body });
      response.writeHead(answer.status).end(await answer.text());
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const of = (wanted) => relay.calls.filter(({ action }) => action === wanted);
    return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}`, of });
  }

  beforeAll(async () => {
    everos = await everosSurroundings();
    house = await startHouse(configWith({ start: { command: [program], env: everos.env } }));
    while (!(await isUp())) await new Promise((resolve) => setTimeout(resolve, 200));
  }, 300_000);
  afterAll(() => everos?.model.close());

  test("a fact is recalled by another session of its project, and by no other project", async () => {
    const project = folder();
    await tell(house, project);
    await summaryOf(memoryOf(house, project));
    expect(await given(house, project)).toMatch(/summary, ses_.*port 5433/s);
    expect(await given(house, folder())).not.toContain("5433");
    expect(await given(house, project, "Write a haiku about the autumn port")).not.toContain("5433");
  });

  test("what an agent worked out is recalled from its own track", async () => {
    const project = folder();
    const script = "/tool a\n/tool b\n/tool c\n/tool d\n/say lesson: warm the gizmo cache before migrating";
    await house.send(await house.open("demo", { workspaceRoot: project }), `Migrate it\n${script}`);
    const recall = async () => contents(await memoryOf(house, project).recall("gizmo cache"));
    await expect.poll(recall, patiently).toContainEqual(expect.stringMatching(/gizmo cache.*An insight/s));
  });

  test.each(["summary", "turn", "session"])("it stays hidden once its %s is gone", async (gone) => {
    const memory = memoryOf(house, `hidden-${gone}`);
    const note = await memory.add(fact);
    const summary = await summaryOf(memory);
    expect(await memory.recall(question)).toMatchObject([{ sessionId: note.sessionId, role: null }]);
    if (gone === "session") await house.call("DELETE", `/sessions/${note.sessionId}?purge=true`);
    else {
      const reply = await memory.forget([gone === "turn" ? note.id : summary.id]);
      expect(reply).toMatchObject({ forgotten: [note], notice: expect.stringContaining("a copy remains") });
    }
    expect(await memory.recall(question)).toEqual([]);
  });

  test("an outage and a restart lose nothing, and messages go on meanwhile", async () => {
    const relay = await startRelay();
    let other = await startHouse(configWith({ url: relay.url }));
    const project = folder();
    relay.refuse = () => 503;
    await tell(other, project);
    expect(await given(other, project, "Write a haiku now")).toContain("You said: Write a haiku now");
    await expect.poll(other.log).toMatch(/EverOS answered 503.*recall failed/);
    expect((await memoryOf(other, project).get("/memory/recall", { q: question })).value.error).toBe(
      "memory_unavailable",
    );

    other = await other.restart("SIGKILL");
    relay.refuse = (path) => path.startsWith("/api/v2") && 404;
    await summaryOf(memoryOf(other, project));
    const sent = relay.of("add").flatMap(({ messages }) => contents(messages));
    expect(sent.filter((content) => content.includes("5433"))).toHaveLength(1);
    expect(relay.of("add")[0]).toMatchObject({ path: "/api/v1/memory/add", app_id: "sumeru" });
    expect(relay.of("search")).toContainEqual(expect.objectContaining({ agent_id: "demo", method: "keyword" }));
  });

  test("a stretch that EverOS dropped when its model failed is sent again, and recalled from the record meanwhile", async () => {
    const memory = memoryOf(house, "dropped");
    everos.model.respond = (request) =>
      JSON.stringify(request.messages).includes("Conversation content:") ? { fail: 400 } : extraction(request);
    const note = await memory.add(fact);
    expect(await memory.recall(question)).toMatchObject([note]);
    everos.model.respond = extraction;
    await summaryOf(memory);
  });

  test("a stretch is flushed at 50 messages or 12,000 tokens, and a gateway with memory off sends nothing", async () => {
    const relay = await startRelay();
    const other = await startHouse(configWith({ url: relay.url, flushIdleMs: 600_000, appId: "app", userId: "ada" }));
    await tell(other, folder(), "Keep this private", "plain");
    const same = { timestamp: "2025-05-08T12:00:00Z" };
    const many = Array.from({ length: 60 }, (_, n) => ({
      role: n ? "assistant" : "user",
      content: `step ${n}`,
      ...same,
    }));
    const { id: long } = await memoryOf(other, "many").capture("one", many);
    const { id: large } = await memoryOf(other, "large").capture("one", ["word ".repeat(10_000), "Noted."]);
    await expect.poll(() => relay.of("add").length, patiently).toBe(4);

    expect(
      relay
        .of("flush")
        .map(({ session_id }) => session_id)
        .sort(),
    ).toEqual([`${long}.0`, `${large}.0`]);
    const rest = relay.of("add").find(({ session_id }) => session_id === `${long}.50`);
    expect(rest.messages.slice(0, 2)).toMatchObject([{ sender_id: "ada", content: "step 0" }, { content: "step 50" }]);
    expect(relay.calls).toMatchObject(relay.calls.map(() => ({ status: 200, app_id: "app" })));
    expect(JSON.stringify(relay.calls)).not.toContain("private");
  });

  test("a session's turns are flushed before another session of its project recalls", async () => {
    const relay = await startRelay();
    const other = await startHouse(configWith({ url: relay.url, flushIdleMs: 600_000 }));
    const project = folder();
    const told = (await tell(other, project)).split("/").at(-1);
    expect(relay.of("flush")).toEqual([]);
    expect(await given(other, project)).toContain(fact);
    expect(relay.of("flush")).toMatchObject([{ session_id: `${told}.0` }]);
  });

  test.each(["flushIdleMs", "flushMaxMs"])("a stretch is flushed after %s", async (limit) => {
    const relay = await startRelay();
    const other = await startHouse(configWith({ url: relay.url, flushIdleMs: 600_000, [limit]: 500 }));
    await memoryOf(other, limit).add(fact);
    await expect.poll(() => relay.calls.map(({ action }) => action), patiently).toEqual(["add", "flush"]);
  });

  test("only the house that started it stops it, and it has reached nothing outside", async () => {
    await (await startHouse(configWith({ start: { command: [program], env: everos.env } }))).stop();
    expect(await isUp()).toBe(true);
    await house.stop();
    expect(await isUp()).toBe(false);
    expect(everos.outside.asked).toEqual([]);
  });
});
