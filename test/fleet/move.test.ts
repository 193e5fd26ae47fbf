import { randomBytes } from "node:crypto";
import { SumeruClient } from "@sumeru/client";
import { expect, onTestFinished } from "vitest";
import { claudeGateway } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, valuesOf } from "../support/house.ts";
import { fleetOf, idOf, refusal, test } from "./fleet.ts";

const model = await startFakeModel();
const claude = await claudeGateway(model);
let { a, b, c, server } = await fleetOf({ a: {}, b: {}, c: {} });

async function begun(content = "/say 第一句") {
  const session = await a.open();
  await a.send(session, content);
  return `/sessions/${idOf(session)}`;
}
const move = (house, session, node, rest) => house.call("POST", `${session}/move`, { node, ...rest });

test("a session goes on in a folder on another node, and its old address says so for good", async () => {
  const session = await begun();
  const turns = await a.turns(session);
  const cwd = scratch();
  const moved = await move(c, `/nodes/a${session}`, "b", { config: { cwd } });
  expect(moved.value).toMatchObject({ id: idOf(session), node: "b", status: "idle", config: { cwd } });
  expect(await b.turns(session)).toEqual(turns);
  expect(answerOf(await b.send(session, "/recall"))).toContain("第一句");
  expect((await a.get("/sessions?scope=fleet&q=第一句")).results).toMatchObject([{ node: "b" }]);

  const expectMoved = async () => {
    for (const [house, path] of [
      [a, session],
      [a, `/gateways/demo${session}`],
      [c, `/nodes/a${session}`],
    ]) {
      const reply = await house.call("POST", `${path}/messages`, { content: "x" });
      expect(refusal(reply)).toBe("409 session_moved");
      expect(reply.value.message).toContain(`/nodes/b${session}`);
      expect(refusal(await house.call("GET", path))).toBe("409 session_moved");
    }
  };
  await expectMoved();
  a = await a.restart("SIGKILL");
  await expectMoved();
  expect((await a.call("DELETE", `${session}?purge=true`)).status).toBe(204);
  expect((await a.get("/sessions?q=第一句")).total).toBe(0);
  await expectMoved();
});

test("it can travel on and come back, and a repeated move opens no second copy", async () => {
  const session = await begun("/say one");
  await move(a, session, "b");
  await b.send(session, "/say two");
  expect((await move(a, session, "b")).status).toBe(200);
  await move(b, session, "c");
  expect((await move(a, session, "b")).value.movedTo).toBe("c");
  expect(refusal(await move(a, session, "c"))).toBe("409 session_moved");
  expect((await move(c, session, "a")).status).toBe(200);
  expect(answerOf(await a.send(session, "/recall"))).toMatch(/one[\s\S]*two/);
  for (const house of [b, c]) expect(refusal(await house.call("GET", session))).toBe("409 session_moved");
  expect((await a.call("POST", "/verify")).value.faults).toEqual([]);
});

test("a move that cannot be made changes nothing", async () => {
  const session = await begun();
  expect(refusal(await move(a, session, "b", { config: { cwd: "/no/such/folder" } }))).toBe("400 invalid_cwd");
  expect(refusal(await move(a, session, "nobody"))).toBe("503 node_unavailable");
  expect(refusal(await move(a, session, "a"))).toBe("400 invalid_request");
  expect(refusal(await move(a, await a.open("private"), "b"))).toBe("404 gateway_not_found");

  await b.call("POST", "/import", await (await a.request("POST", `${session}/export`)).arrayBuffer());
  await b.send(session, "/say another way");
  const run = await a.stream(session, "/sleep 60000");
  await run.until("run");
  expect(refusal(await move(a, session, "b"))).toBe("409 session_busy");
  await a.call("POST", `${session}/cancel`);
  expect(refusal(await move(a, session, "b"))).toBe("409 session_diverged");
  expect(answerOf(await a.send(session, "/say still here"))).toBe("still here");
});

test("a message that races a move is in the moved session, or is told of the move", async () => {
  for (let round = 0; round < 5; round++) {
    const session = await begun();
    const client = new SumeruClient({ url: a.url });
    let answered = 0;
    const talking = (async () => {
      for (; ; answered++) await client.ask(idOf(session), "/say more");
    })().catch(({ code }) => code);
    while ((await move(a, session, "b")).status !== 200);
    expect(await talking).toBe("session_moved");
    expect((await b.get(session)).turns).toBe(2 + 2 * answered);
  }
});

test("force takes back a session whose node is lost", async () => {
  const lost = await server.node("lost");
  const session = await begun();
  await move(a, session, "lost");
  await lost.stop("SIGKILL");
  expect(refusal(await move(a, session, "a"))).toBe("409 session_moved");
  expect((await move(a, session, "a", { force: true })).value.status).toBe("idle");
  expect(answerOf(await a.send(session, "/say back"))).toBe("back");
});

test("Claude Code is handed the conversation on the other node, and works in the new folder", async () => {
  onTestFinished(() => model.close());
  const options = { config: { gateways: { claude } }, fleet: { share: ["claude"] } };
  const [, there] = await Promise.all(["here", "there"].map((name) => server.node(name, options)));
  const { id } = (await a.call("POST", "/nodes/here/gateways/claude/sessions")).value;
  await a.send(`/nodes/here/sessions/${id}`, script("The password is 芝麻."));
  const cwd = scratch();
  await move(a, `/nodes/here/sessions/${id}`, "there", { config: { cwd } });
  const turns = valuesOf(await there.send(`/sessions/${id}`, script({ run: "pwd" }, "Done.")), "turn");
  expect(turns[0]).toMatchObject({ role: "system", content: expect.stringContaining("Handover") });
  expect(turns[1].toolCalls[0].output).toContain(cwd);
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("芝麻");
});

test("a move that breaks off leaves one copy, and can be finished", async () => {
  const session = await begun(`/say ok\n${randomBytes(4_000_000).toString("base64")}`);
  const moving = move(a, session, "c");
  await expect.poll(async () => (await a.call("GET", session)).status, { interval: 1 }).toBe(409);
  process.kill(c.pid, "SIGSTOP");
  expect((await moving).value.message).toContain("Repeat the move");
  c = await c.restart("SIGKILL");
  expect(refusal(await a.call("GET", session))).toBe("409 session_moved");
  expect((await move(a, session, "c")).value).toMatchObject({ status: "idle", turns: 2 });
});
