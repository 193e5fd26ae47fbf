import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { SumeruClient } from "@sumeru/client";
import { expect } from "vitest";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { createSumeruClient } from "../support/uwf.ts";
import { fleetOf, idOf, openOn, refusal, test } from "./fleet.ts";

const { a, b, 北京: beijing } = await fleetOf({ a: {}, b: {}, 北京: {} });

test("any node lists them all, with what they share", async () => {
  const gateways = [{ name: "demo", status: "ready", activeSessions: 0 }];
  const nodes = ["a", "b", "北京"].map((name) => ({ name, gateways, load: 0, trialSlots: 0 }));
  for (const house of [a, beijing]) {
    expect(await house.call("GET", "/nodes")).toMatchObject({ type: "@sumeru/node-list", value: nodes });
  }
  expect(await a.get("/nodes/北京/")).toMatchObject({ node: "北京", gateways: ["demo"] });
});

test.each(["b", "a"])("a conversation with node %s is the one that it has locally", async (node) => {
  const session = await openOn(a, node);
  const run = await a.stream(session, "/ask 删除\n/say 部署完成");
  const { requestId } = (await run.until("permission")).value;
  expect((await beijing.call("POST", `${session}/permissions/${requestId}`, { decision: "allow" })).status).toBe(204);
  expect(answerOf(await run.all())).toBe("部署完成");
  expect(run.headers.get("x-accel-buffering")).toBe("no");
  expect(await a.turns(session)).toEqual(await { a, b }[node].turns(`/sessions/${idOf(session)}`));
  expect((await a.call("DELETE", session)).status).toBe(204);
  expect(refusal(await a.call("POST", `${session}/messages`, { content: "x" }))).toBe("404 session_not_found");
});

test("uwf's client needs only another base URL", async () => {
  const client = createSumeruClient(`${a.url}/nodes/b`);
  const sessionId = await client.createSession({ gateway: "demo", cwd: scratch() });
  expect((await client.sendMessage({ gateway: "demo", sessionId, content: "/say hi" })).output).toBe("hi");
});

test("a caller that leaves does not cancel the run, and resumes through another node", async () => {
  const session = await openOn(a, "b");
  const run = await a.stream(session, "/tool one\n/sleep 300\n/say two");
  const { id } = await run.until("turn");
  await run.close();
  expect(valuesOf(await (await beijing.resume(session, id)).all(), "turn")).toMatchObject([{ content: "two" }]);
});

test("a node that is not there is a 503, never a 404", async () => {
  expect(refusal(await a.call("GET", "/nodes/nobody/gateways"))).toBe("503 node_unavailable");
  expect(refusal(await a.call("GET", "/nodes/a.*/gateways"))).toBe("400 invalid_request");
  const client = new SumeruClient({ url: `${a.url}/nodes/nobody` });
  await expect(client.ask("ses_1", "x")).rejects.toMatchObject({ code: "node_unavailable" });
});

test("sessions open on the least loaded node", async () => {
  const busy = [await a.open("private"), await a.open("private"), await b.open(), await b.open()];
  await Promise.all(
    busy.map(async (session, at) => (await (at < 2 ? a : b).stream(session, "/sleep 60000")).until("run")),
  );
  const client = new SumeruClient({ url: a.url });
  const first = await client.createInFleet("demo");
  expect(first.node).toBe("北京");
  expect((await beijing.get(`/sessions/${first.id}`)).status).toBe("idle");
  await expect.poll(async () => (await client.nodes()).map(({ load }) => load)).toEqual([2, 2, 0]);

  const burst = await Promise.all(Array.from({ length: 12 }, () => client.createInFleet("demo")));
  for (const name of ["a", "b", "北京"]) expect(burst.filter(({ node }) => node === name).length).toBeGreaterThan(2);
  expect(refusal(await a.call("POST", "/fleet/gateways/private/sessions"))).toBe("503 node_unavailable");
});

test("a search merges every node's hits, in pages, and names a node that is silent", async () => {
  for (const [house, gateway] of [
    [a, "private"],
    [b, "demo"],
    [b, "private"],
    [beijing, "demo"],
  ]) {
    await house.send(await house.open(gateway), "/say 修复登录后重定向");
  }
  const search = (rest = "") => a.get(`/sessions?q=重定向&scope=fleet${rest}`);
  const all = await search();
  expect(all).toMatchObject({ total: 3, totalIsExact: true, unanswered: [] });
  expect(all.results.map(({ node, gateway }) => `${node} ${gateway}`).sort()).toEqual([
    "a private",
    "b demo",
    "北京 demo",
  ]);
  expect((await search("&offset=1&limit=1")).results).toEqual([all.results[1]]);
  expect((await a.get("/sessions?scope=fleet&limit=2")).results.map(({ node }) => node)).toEqual(["北京", "b"]);

  process.kill(b.pid, "SIGSTOP");
  const partial = await search().finally(() => process.kill(b.pid, "SIGCONT"));
  expect(partial).toMatchObject({ total: 2, totalIsExact: false, unanswered: ["b"] });
});

test("the OpenAPI document has the fleet's routes", async () => {
  const { paths } = await (await a.request("GET", "/openapi.json")).json();
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/nodes", "/nodes/{node}/sessions/{id}/move"]));
});

test("the longest search reaches every node", async () => {
  expect(await a.get(`/sessions?scope=fleet&q=${"库".repeat(4096)}`)).toMatchObject({ total: 0, unanswered: [] });
});

test("a single house loads nothing of NATS", async () => {
  const coverage = scratch();
  const house = await startHouse(undefined, { env: { NODE_V8_COVERAGE: coverage } });
  expect((await house.call("GET", "/nodes/local/sessions")).status).toBe(200);
  await house.stop();
  const loaded = readdirSync(coverage)
    .flatMap((name) => JSON.parse(readFileSync(`${coverage}/${name}`, "utf8")).result)
    .flatMap(({ url }) => (url.includes("/dist/") ? readFileSync(new URL(url), "utf8") : []));
  expect(loaded.some((code) => code.includes("Listening on"))).toBe(true);
  expect(loaded.filter((code) => /sumeru\.calls|\$JS\.API/.test(code))).toHaveLength(0);
});

test("a message, an export and an import far above NATS's 1 MB arrive whole", async () => {
  const session = await openOn(a, "b");
  const content = `/say ok\n${randomBytes(4_000_000).toString("base64")}`;
  expect(answerOf(await a.send(session, content))).toBe("ok");
  expect((await a.turns(session))[0].content === content).toBe(true);

  const exported = await a.request("POST", `${session}/export`);
  expect(exported.headers.get("x-sumeru-export-session")).toBe(idOf(session));
  const bundle = Buffer.from(await exported.arrayBuffer());
  expect(bundle.length).toBeGreaterThan(3_000_000);
  expect((await a.call("POST", "/nodes/北京/import", bundle)).status).toBe(201);
  expect((await beijing.turns(`/sessions/${idOf(session)}`))[0].content === content).toBe(true);
});

test("a refusal arrives while the request is still being sent", async () => {
  const session = await openOn(a, "b");
  expect(refusal(await a.call("POST", `${session}/messages`, { content: "x".repeat(12_000_000) }))).toBe(
    "413 too_large",
  );
  expect(refusal(await a.call("POST", "/nodes/nobody/import", randomBytes(9_000_000)))).toBe("503 node_unavailable");
  expect(refusal(await a.call("POST", "/nodes/b/import", randomBytes(5_000_000)))).toBe("400 invalid_bundle");
});

test("a reader that stops holds back the sender, slows nobody, and catches up", async () => {
  const session = await openOn(a, "b");
  for (let sent = 0; sent < 8; sent++) await b.send(`/sessions/${idOf(session)}`, `/say ok\n${"y ".repeat(2_500_000)}`);
  await a.call("DELETE", session);
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${a.pid}/io`, "utf8"))[1]);
  const before = bytesRead();
  const [stalled] = await once(get(`${a.url}${session}/events`), "response");
  expect(answerOf(await a.send(await openOn(a, "b"), "/sleep 1500\n/say others"))).toBe("others");
  // The sockets' own buffers take some megabytes.
  expect(bytesRead() - before).toBeLessThan(20_000_000);
  const text = Buffer.concat(await stalled.toArray()).toString();
  expect(text.length).toBeGreaterThan(40_000_000);
  expect(text.match(/^event: done$/gm)).toHaveLength(8);
});
