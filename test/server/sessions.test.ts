import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { ask, probeHouse } from "./probe.ts";

let house;
beforeAll(async () => {
  house = await probeHouse();
});

test("a session is opened, listed, closed twice, and can still be read", async () => {
  const own = await startHouse();
  const created = await own.call("POST", "/gateways/demo/sessions/");
  expect(created).toMatchObject({ status: 201, type: "@sumeru/session", value: { gateway: "demo", status: "idle" } });
  expect(created.value.id).toMatch(/^ses_[0-9A-Z]{26}$/);
  const session = `/gateways/demo/sessions/${created.value.id}`;
  const second = await own.open();
  await own.send(session, "Hello");
  expect((await own.get("/gateways/demo/sessions")).map(({ id }) => id)).toEqual([created.value.id, second.slice(-30)]);
  expect(await own.get("/gateways/demo/sessions?offset=1&limit=1")).toHaveLength(1);
  expect((await own.get("/gateways"))[0]).toMatchObject({ adapter: "demo", status: "ready", activeSessions: 2 });

  for (const _ of [1, 2]) expect((await own.call("DELETE", session)).status).toBe(204);
  expect((await own.get("/gateways/demo")).activeSessions).toBe(1);
  expect(await own.get(`/sessions/${created.value.id}`)).toMatchObject({ status: "closed", turns: 2, title: "Hello" });
  expect((await own.call("POST", `${session}/messages`, { content: "Hi" })).value.error).toBe("session_not_found");
  expect((await (await own.follow(session)).all()).map(({ event }) => event)).toEqual(["run", "turn", "turn", "done"]);
  expect((await own.request("GET", `${session}/events?after=4`)).status).toBe(204);
});

test.each(["purge", "purge=", "Purge=true", "prge=true"])(
  "DELETE with ?%s does not pass for a purge",
  async (query) => {
    const session = await house.open();
    const { status, value } = await house.call("DELETE", `${session}?${query}`);
    expect([status, value?.message]).toEqual([400, expect.stringContaining("purge")]);
    expect((await house.get(session)).status).toBe("idle");
  },
);

test("history is paged, and each turn is a node", async () => {
  const session = await house.open();
  await house.send(session, "/tool one\n/say two");
  const history = await house.get(`${session}/messages?offset=1&limit=1`);
  expect(history).toMatchObject({ gateway: "demo", total: 3, offset: 1, limit: 1, turns: [{ index: 1 }] });
  expect((await house.get(`${session}/messages?limit=5000`)).limit).toBe(1000);

  const { hash, toolCalls } = history.turns[0];
  const node = await house.call("GET", `/ocas/${hash}`);
  expect(node).toMatchObject({ type: "@sumeru/turn", value: { role: "assistant", toolCalls } });
  expect(node.headers.get("cache-control")).toContain("private");
  expect(
    (await house.call("GET", `/ocas/${hash}`, undefined, { "if-none-match": node.headers.get("etag") })).status,
  ).toBe(304);
});

test("Accept: application/json waits for the result, and a failed run is an error", async () => {
  const session = await house.open();
  const send = (content) => house.call("POST", `${session}/messages`, { content }, { accept: "application/json" });
  expect(await send("/tool a\n/say b")).toMatchObject({
    type: "@sumeru/result",
    value: { output: "b", turns: [{ index: 1 }, { index: 2 }], summary: { turnCount: 2 } },
  });
  expect(await send("/fail No luck")).toMatchObject({
    status: 502,
    value: { error: "adapter_error", message: "No luck" },
  });
});

describe("a bad request gets its error and changes nothing", () => {
  test.each([
    ["GET", "/nothing", undefined, 404, "not_found"],
    ["PUT", "/gateways", undefined, 405, "method_not_allowed"],
    ["GET", "/gateways/Demo", undefined, 404, "gateway_not_found", /Did you mean "demo"/],
    ["GET", "/gateways/nope/sessions/ID", undefined, 404, "gateway_not_found"],
    ["GET", "/gateways/probe/sessions/ID", undefined, 404, "session_not_found", /It is on "demo"/],
    ["DELETE", "/sessions/ses_00000000000000000000000000", undefined, 404, "session_not_found"],
    ["GET", "/ocas/xyz", undefined, 400, "invalid_hash"],
    ["GET", "/ocas/0000000000000", undefined, 404, "ocas_not_found"],
    ["POST", "/gateways/demo/sessions", { config: { command: ["sh"] } }, 400, "invalid_request", /command/],
    ["POST", "/gateways/demo/sessions", { config: { model: "--help" } }, 400, "invalid_request", /config.model/],
    ["POST", "/gateways/demo/sessions", { workspaceRoot: "/no/such" }, 400, "invalid_cwd", /\/no\/such does not exist/],
    ["POST", "/gateways/demo/sessions", { workspaceRoot: "src" }, 400, "invalid_cwd", /relative/],
    ["POST", "/gateways/demo/sessions", { workspaceRoot: "/tmp\0" }, 400, "invalid_cwd"],
    ["POST", "/sessions/ID/messages", "{", 400, "invalid_json"],
    [
      "POST",
      "/sessions/ID/messages",
      Buffer.from('{"content":"\xc4\xe3\xba\xc3"}', "latin1"),
      400,
      "invalid_json",
      /UTF-8/,
    ],
    ["POST", "/sessions/ID/messages", "", 400, "invalid_request", /content: is required/],
    ["POST", "/sessions/ID/messages", "[]", 400, "invalid_request"],
    ["POST", "/sessions/ID/messages", { content: " \n" }, 400, "invalid_request", /empty/],
    ["POST", "/sessions/ID/messages", { content: "a", qeue: true }, 400, "invalid_request", /"queue"/],
    ["GET", "/sessions/ID/messages?limit=-1", undefined, 400, "invalid_request", /limit/],
    ["GET", "/sessions/ID/events?after=7", undefined, 400, "invalid_last_event_id"],
    ["POST", "/sessions/ID/permissions/req_1", { decision: "allow" }, 404, "not_found"],
    ["POST", "/sessions/ID/cancel", { runId: "run_1" }, 404, "not_found"],
    ["POST", "/sessions/ID/fork", {}, 400, "invalid_request", /no turns yet/],
  ])("%s %s %j", async (method, path, body, status, error, message = /./) => {
    const id = (await house.open()).slice(-30);
    const before = await house.get("/gateways/demo");
    expect(await house.call(method, path.replace("ID", id), body)).toMatchObject({
      status,
      type: "@sumeru/error",
      value: { error, message: expect.stringMatching(message) },
    });
    expect((await house.get(`/sessions/${id}`)).lastEventId).toBe(0);
    expect(await house.get("/gateways/demo")).toEqual(before);
  });
});

describe("a message may be 8 MiB", () => {
  const most = 8 * 2 ** 20;

  test("also when its client escapes it", async () => {
    const session = await house.open();
    const content = `${"好".repeat((most - 2) / 3)}ab`;
    const body = `{"content":"${"\\u597d".repeat((most - 2) / 3)}ab"}`;
    expect((await house.call("POST", `${session}/messages`, body, { accept: "application/json" })).status).toBe(200);
    expect((await house.turns(session))[0].content === content).toBe(true);
  });

  test.each([most + 1, 2 * most, 5 * most])("%i bytes get 413", async (bytes) => {
    const session = await house.open();
    const { status, value } = await house.call("POST", `${session}/messages`, { content: "a".repeat(bytes) });
    expect([status, value.error]).toEqual([413, "too_large"]);
    expect(await house.turns(session)).toEqual([]);
  });

  test("a body without an end gets 413 all the same", async () => {
    const body = new ReadableStream({ start: (stream) => stream.enqueue(Buffer.alloc(most + 2 ** 16, "a")) });
    const response = await fetch(`${house.url}${await house.open()}/messages`, {
      method: "POST",
      body,
      duplex: "half",
    });
    expect(response.status).toBe(413);
  });
});

describe("a session's folder", () => {
  const folderOf = async (at, body, gateway = "probe") => (await ask(at, await at.open(gateway, body))).cwd;

  test("is a private one of its own when nothing names one", async () => {
    const folders = [await folderOf(house), await folderOf(house)];
    expect(new Set(folders).size).toBe(2);
    expect(folders[0].startsWith(house.dataDir)).toBe(true);
  });

  test("is the request's, else the gateway's, and stays inside workspaceRoot", async () => {
    const root = scratch();
    for (const name of ["default", "项目", "..dots"]) mkdirSync(join(root, name));
    writeFileSync(join(root, "file"), "");
    symlinkSync(scratch(), join(root, "link"));
    const pathMap = { "/Users/remote": root, "C:\\work": join(root, "项目") };
    const own = await probeHouse({ cwd: join(root, "default"), pathMap }, {}, { workspaceRoot: root });

    expect(await folderOf(own)).toBe(join(root, "default"));
    expect((await own.get(await own.open("demo"))).config.cwd).toBe(root);
    for (const cwd of ["项目", join(root, "项目"), "/Users/remote/项目/", "C:\\work"]) {
      expect(await folderOf(own, { workspaceRoot: cwd })).toBe(join(root, "项目"));
    }
    expect(await folderOf(own, { config: { cwd: "..dots" } })).toBe(join(root, "..dots"));
    for (const cwd of ["..", "link", "file", "/Users/remote/..", "/Users/remote2", "/"]) {
      expect((await own.call("POST", "/gateways/probe/sessions", { config: { cwd } })).value.error, cwd).toBe(
        "invalid_cwd",
      );
    }
  });

  test("is named when it has gone, and the session works again once it is back", async () => {
    const cwd = scratch();
    const session = await house.open("demo", { config: { cwd } });
    rmSync(cwd, { recursive: true });
    expect((await house.send(session, "Hello")).at(-1).value).toMatchObject({ message: expect.stringContaining(cwd) });
    mkdirSync(cwd);
    expect(answerOf(await house.send(session, "/say Back"))).toBe("Back");
  });
});

test("the OpenAPI document has each route, and every route in it answers", async () => {
  const document = await (await house.request("GET", "/openapi.json")).json();
  const message = document.paths["/gateways/{name}/sessions/{id}/messages"].post;
  expect(message.requestBody.content["application/json"].schema.required).toEqual(["content"]);
  expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(["Turn", "Session", "EventData"]));
  for (const [path, methods] of Object.entries(document.paths)) {
    const { headers } = await house.request("PATCH", path.replaceAll(/\{\w+\}/g, "x"));
    expect(headers.get("allow").toLowerCase().split(", ").sort(), path).toEqual(Object.keys(methods).sort());
  }
});
