import { SumeruClient } from "@sumeru/client";
import { expect } from "vitest";
import { answerOf, scratch, valuesOf } from "../support/house.ts";
import { fleetOf, idOf, refusal, test } from "./fleet.ts";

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
  const next = await b.send(session, "/recall");
  expect(valuesOf(next, "turn")[0]).toMatchObject({ role: "system", content: expect.stringContaining("Handover") });
  expect(answerOf(next)).toContain("第一句");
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
