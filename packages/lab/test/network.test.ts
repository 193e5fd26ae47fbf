import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { endpointOf, isPublic } from "../src/sandbox/address.ts";
import { openGate } from "../src/sandbox/gate.ts";
import { endpointsIn, secretsIn, settingsIn, settingsInFile } from "../src/trial/settings.ts";

// No name leaves this process: addresses stand for themselves, one name leads to loopback, and the rest are unknown.
vi.mock("node:dns/promises", async (original) => {
  const [{ lookup }, { isIP }] = [await original(), await import("node:net")];
  return {
    async lookup(host, options) {
      if (/^(localhost|inward\.test)$/.test(host)) return [{ address: "127.0.0.1", family: 4 }];
      if (isIP(host) || /^[\d.]+$/.test(host)) return lookup(host, options);
      throw new Error("ENOTFOUND");
    },
  };
});

/** It serves as a service and as an upstream proxy. */
async function listener() {
  const asked = [];
  const server = createServer(({ url }, response) => response.end(`${asked.push(url)}`));
  server.on("connect", ({ url }, socket) => asked.push(url) && socket.end("HTTP/1.1 200 OK\r\n\r\n"));
  let connections = 0;
  await once(server.on("connection", () => connections++).listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port, asked, connections: () => connections };
}

/** Gives the statuses of a tunnel and of a plain request through the gate's proxy. */
async function proxyWith(reach) {
  const scratch = mkdtempSync(join(tmpdir(), "gate-"));
  const gate = await openGate({ endpoints: [], internet: true, env: {}, ...reach }, scratch);
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  onTestFinished(() => gate.close());
  const socketPath = join(gate.mounts[0][1], "proxy");
  const status = async (method, path, event) =>
    (await once(request({ socketPath, method, path, agent: false }).end(), event))[0].statusCode;
  return async (target) => [
    await status("CONNECT", target, "connect"),
    await status("GET", `http://${target}/`, "response"),
  ];
}

test("a service on loopback is refused, however it is spelt", async () => {
  const service = await listener();
  const ask = await proxyWith({});
  for (const host of [
    "127.0.0.1",
    "localhost",
    "LOCALHOST.",
    "127.1",
    "2130706433",
    "0.0.0.0",
    "[::ffff:127.0.0.1]",
    "inward.test",
  ]) {
    expect(await ask(`${host}:${service.port}`), host).toEqual([403, 403]);
  }
  expect(service.connections()).toBe(0);
});

test("a named endpoint is reached, and no other port of its host", async () => {
  const [model, other] = [await listener(), await listener()];
  const ask = await proxyWith({ endpoints: [{ host: "inward.test", port: model.port }], internet: false });
  expect(await ask(`inward.test:${model.port}`)).toEqual([200, 200]);
  expect(await ask(`inward.test:${other.port}`)).toEqual([403, 403]);
  expect([model.asked, other.connections()]).toEqual([["/"], 0]);
});

test("the user's own proxy carries what is public, unless the run is offline", async () => {
  const upstream = await listener();
  const env = {
    HTTPS_PROXY: `http://127.0.0.1:${upstream.port}`,
    http_proxy: `127.0.0.1:${upstream.port}`,
    NO_PROXY: ".direct.test",
  };
  const ask = await proxyWith({ env });
  expect(await ask("model.test:8443")).toEqual([200, 200]);
  expect(await ask(`inward.test:${upstream.port}`)).toEqual([403, 403]);
  expect(await ask(`127.0.0.1.:${upstream.port}`)).toEqual([403, 403]);
  expect(await ask("api.direct.test:8443")).toEqual([502, 502]);
  expect(await (await proxyWith({ env, internet: false }))("model.test:8443")).toEqual([403, 403]);
  expect(upstream.asked).toEqual(["model.test:8443", "http://model.test:8443/"]);
});

test("which addresses are public", () => {
  const near = [
    "127.9.9.9",
    "10.1.2.3",
    "172.31.0.1",
    "192.168.1.1",
    "169.254.1.1",
    "100.64.0.1",
    "::1",
    "::",
    "fd00::1",
    "fe80::1",
    "::ffff:10.0.0.1",
  ];
  const far = ["203.0.113.5", "172.32.0.1", "198.18.0.7", "2001:db8::1"];
  expect([...near, ...far].filter(isPublic)).toEqual(far);
});

test("an endpoint is a URL, or a host with a port", () => {
  expect(["https://Model.test/v1", "[::1]:8080", "model.test", "file:///x"].map(endpointOf)).toEqual([
    { host: "model.test", port: 443 },
    { host: "::1", port: 8080 },
    null,
    null,
  ]);
});

test.each([
  [
    "variables",
    settingsIn({ X_BASE_URL: "http://localhost:81", X_API_KEY: "very-secret", SUMERU_URL: "http://localhost:7900" }),
  ],
  ["JSON in a variable", settingsIn({ CONFIG: '{"a":[{"baseURL":"http://localhost:81","apiKey":"very-secret"}]}' })],
  [
    "YAML",
    settingsInFile(
      "model:\r\n  base_url: http://localhost:81/v1 # here\r\n  api_key: very-secret\r\n  key_env: SOME_API_KEY\r\nmcp: {url: 'http://localhost:82'}",
    ),
  ],
  ["TOML", settingsInFile('[model]\nbase_url = "http://localhost:81"\nbearer_token = "very-secret"\nkey = "dummy"')],
  [".env", settingsInFile("export A_BASE_URL=http://localhost:81\r\nPROXY='http://me:very-secret@proxy.test'\r\n")],
])("the model's address and the secret are found in %s", (_, settings) => {
  expect(endpointsIn(settings)).toEqual([{ host: "localhost", port: 81 }]);
  expect(secretsIn(settings).map(([, value]) => value)).toEqual(["very-secret"]);
});
