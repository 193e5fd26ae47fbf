import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { ask, probeAdapter } from "./probe.ts";

const gateways = { demo: { adapter: "demo" } };
const token = "a-long-test-token";
const authorization = `Bearer ${token}`;

/** fetch would not send a Host of our choosing. */
async function statusOf(house, headers, path = "/gateways/demo/sessions", method = "POST") {
  const [response] = await once(request(house.url + path, { method, headers }).end(), "response");
  return response.resume().statusCode;
}

describe("with no token", () => {
  let house;
  beforeAll(async () => {
    house = await startHouse({ gateways, auth: { allowedHosts: ["House.example"] } });
  });

  test.each([
    { origin: "https://other.example", "content-type": "text/plain" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { host: "other.example" },
    { host: "localhost.other.example" },
    { forwarded: "for=192.0.2.1" },
    { "x-forwarded-for": "192.0.2.1" },
    { "x-forwarded-proto": "https", host: "house.example" },
  ])("%j is refused, and nothing starts", async (headers) => {
    const before = await house.get("/gateways/demo");
    expect(await statusOf(house, headers)).toBe(403);
    expect(await house.get("/gateways/demo")).toEqual(before);
  });

  test("its own names and pages are let in", async () => {
    const own = [{ origin: house.url }, { host: "LOCALHOST:7900" }, { host: "[::1]:7900" }];
    for (const headers of [...own, { host: "house.example", origin: "https://house.example" }]) {
      expect(await statusOf(house, headers)).toBe(201);
    }
  });
});

test("once a token is set every request needs it, but for /health", async () => {
  const house = await startHouse({ gateways, auth: { token } });
  for (const path of ["/", "/openapi.json", "/sessions", "/nothing"])
    expect(await statusOf(house, {}, path, "GET")).toBe(401);
  expect(await statusOf(house, { authorization: "Bearer wrong" })).toBe(401);
  expect(await statusOf(house, {}, "/health", "GET")).toBe(200);
  expect(await statusOf(house, { authorization, "x-forwarded-for": "192.0.2.1" })).toBe(201);
  expect(await statusOf(house, { authorization, origin: "https://other.example" })).toBe(403);
});

test("trustLoopback exempts this machine, but not foreign pages on it", async () => {
  const house = await startHouse({ gateways, auth: { token, trustLoopback: true } });
  expect(await statusOf(house, {})).toBe(201);
  expect(await statusOf(house, { host: "other.example" })).toBe(403);
});

describe("secrets", () => {
  const env = {
    HOUSE_PASS: token,
    SHARED_KEY: "sk-shared-0123456789",
    THEIR_KEY: 'sk-their"s-0123456789',
    SHORT_KEY: "abc",
  };
  const reference = (name) => `\${${name}}`;
  let house;
  beforeAll(async () => {
    const probe = (config) => ({ adapter: probeAdapter, config });
    const theirs = probe({ env: { MY_TOKEN: reference("THEIR_KEY"), WHERE: reference("HOME") } });
    const config = { auth: { token: reference("HOUSE_PASS") }, gateways: { ...gateways, ours: probe(), theirs } };
    house = await startHouse(config, { env, headers: { authorization } });
  });

  test("an agent inherits neither the house's token nor another gateway's key", async () => {
    const ours = (await ask(house, await house.open("ours"))).env;
    expect(Object.keys(ours).sort()).toEqual(["HOME", "PATH", "PWD", "SHARED_KEY", "SHORT_KEY", "SUMERU_GATEWAY"]);
    expect((await ask(house, await house.open("theirs"))).env).toHaveProperty("MY_TOKEN");
  });

  test("they reach no stream and no file, split or not, from user, agent, tool or error", async () => {
    const all = `${env.SHARED_KEY} ${env.THEIR_KEY} ${token}`;
    const session = await house.open();
    const asking = await house.stream(session, `/think ${all}\n/tool ${all}\n/ask ${all}`);
    await asking.until("permission");
    const queued = await house.stream(session, `/say ${all}\n/fail ${all}`, { queue: true });
    await house.call("POST", `${session}/cancel`);
    const split = await house.send(await house.open("theirs"), all);
    const streamed = JSON.stringify([await asking.all(), await queued.all(), split]);
    expect(streamed).toContain("[secret:SHARED_KEY]");

    await house.stop();
    const files = readdirSync(house.dataDir).map((name) => join(house.dataDir, name));
    const stored = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, "latin1"));
    for (const text of [streamed, house.log(), ...stored]) expect(/0123456789|long-test-token/.test(text)).toBe(false);
  });
});
