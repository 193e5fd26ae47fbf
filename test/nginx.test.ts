// The recipes in docs/deployment.md, as they stand there, on the real programs.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { resultOf, SumeruClient } from "@sumeru/client";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { cliOf } from "./cli/run.ts";
import { freePort } from "./support/free-port.ts";
import { scratch, startHouse } from "./support/house.ts";
import { systemProgram } from "./support/programs.ts";

const nginx = systemProgram("nginx");
const systemdAnalyze = systemProgram("systemd-analyze");
const page = readFileSync(new URL("../docs/deployment.md", import.meta.url), "utf8");
const recipe = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(page)[1];

const token = "the-house-token";
const gateways = "gateways: { 演示 一: { adapter: demo } }";
const startGuarded = () => startHouse(recipe("yaml") + gateways, { env: { SUMERU_TOKEN: token } });

/** Gives the house's URL through nginx. */
async function proxy(house, location = recipe("nginx")) {
  const port = await freePort();
  const folder = scratch();
  // Started by root, nginx's workers are another user.
  chmodSync(folder, 0o755);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {}
    http { access_log off; gzip on; ${temporary.join(" ")}
      server { listen 127.0.0.1:${port}; ${location.replace("http://127.0.0.1:7900", house.url)} } }`,
  );
  const server = execa(nginx, ["-p", folder, "-e", "stderr", "-c", "nginx.conf"], { reject: false });
  onTestFinished(() => server.kill() && server);
  const url = `http://127.0.0.1:${port}/sumeru`;
  await expect.poll(async () => (await fetch(`${url}/health`)).headers.get("server")).toContain("nginx");
  return url;
}

async function statusOf(url, headers, method = "GET") {
  const [response] = await once(request(url, { method, headers }).end(), "response");
  return response.resume().statusCode;
}

const locations = [
  ["the recipe", recipe("nginx")],
  ["nginx's defaults", "location /sumeru/ { proxy_pass http://127.0.0.1:7900/; }"],
];

describe.skipIf(!nginx)("behind nginx", () => {
  test.each(locations)("events arrive as they happen, with %s", async (_, location) => {
    const client = new SumeruClient({ url: await proxy(await startGuarded(), location), token });
    const { id } = await client.createSession("演示 一");
    // The run cannot go on until its question has come through.
    const { output } = await client.ask(id, "/ask x\n/say through", { onPermission: () => "allow" });
    expect(output).toBe("through");
  });

  test("a stranger without the token is refused, and the public name is the house's", async () => {
    const url = await proxy(await startGuarded());
    const authorization = `Bearer ${token}`;
    const host = "agents.example.com";
    for (const path of ["/", "/sessions", "/metrics"]) expect(await statusOf(url + path, { host })).toBe(401);
    expect(await statusOf(`${url}/backup`, { host: "localhost", authorization: "Bearer no" }, "POST")).toBe(401);
    expect(await statusOf(`${url}/health`, { host })).toBe(200);
    expect(await statusOf(`${url}/verify`, { host, authorization, origin: `https://${host}` }, "POST")).toBe(200);
  });

  test.each(locations)("a house without a token refuses all that the proxy sends, with %s", async (_, location) => {
    expect(await statusOf(`${await proxy(await startHouse(), location)}/sessions`, { host: "localhost" })).toBe(403);
  });

  test("the command line sends a large message, and moves its bundle", async () => {
    const house = await startGuarded();
    const cli = cliOf({ ...house, url: await proxy(house) }, { SUMERU_TOKEN: token });
    expect((await cli("send", "演示 一", { input: randomBytes(2e6).toString("base64") })).exitCode).toBe(0);
    const { stdout: file } = await cli("export", "last");
    expect(`${(await cli("import", file)).stdout}.tar.gz`).toBe(file);
  });

  test("the longest search gets through", async () => {
    const client = new SumeruClient({ url: await proxy(await startGuarded()), token });
    expect(await client.search({ q: "库".repeat(4096) })).toMatchObject({ total: 0 });
  });

  test("a stream outlasts the 502s of a restart", async () => {
    const house = await startGuarded();
    const client = new SumeruClient({ url: await proxy(house), token });
    const { id } = await client.createSession("演示 一");
    const run = client.send(id, "/sleep 60000");
    await run.next();
    const restarted = house.restart("SIGKILL");
    await expect(resultOf(run)).rejects.toMatchObject({ code: "interrupted" });
    await restarted;
  });
});

test.skipIf(!systemdAnalyze)("systemd finds no fault in the unit", async () => {
  const unit = join(scratch(), "sumeru.service");
  writeFileSync(unit, recipe("ini").replace("/usr/local/bin/sumeru", process.execPath));
  const { all } = await execa(systemdAnalyze, ["verify", unit], { all: true });
  expect(all).not.toContain("sumeru.service");
});
