// NATS as people set it up: open by mistake, with an operator's accounts, and as a cluster.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { jetstreamManager } from "@nats-io/jetstream";
import * as jwt from "@nats-io/jwt";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished } from "vitest";
import { cliOf, collect } from "../cli/run.ts";
import { hasSandbox, project } from "../lab/support.ts";
import { freePort } from "../support/free-port.ts";
import { answerOf, scratch } from "../support/house.ts";
import { namesAt, nats, openOn, refusal, test } from "./fleet.ts";

const everywhere = ["-a", "0.0.0.0"];

function saved(text, file = join(scratch(), "file")) {
  writeFileSync(file, text);
  return file;
}

test("a server that listens on every address is refused, unless it asks for a login", async () => {
  const open = await nats({ args: everywhere });
  await expect(open.node("a")).rejects.toMatchObject({ exitCode: 1, message: expect.stringContaining("-a 127.0.0.1") });
  const config = saved(
    JSON.stringify({ gateways: { demo: { adapter: "demo" } }, fleet: { servers: [open.url], node: "a" } }),
  );
  expect((await cliOf({ home: scratch() })("doctor", "-c", config)).stdout).toMatch(/✗ fleet: .*-a 127\.0\.0\.1/);
  await open.stop();
  const token = "a-token-for-nats";
  const guarded = await nats({ args: [...everywhere, "--auth", token] });
  expect(await namesAt(await guarded.node("a", { fleet: { token } }))).toEqual(["a"]);
});

test("a node takes no calls while NATS has come back open, and rejoins once it is closed", async () => {
  const server = await nats();
  const a = await server.node("a");
  await server.stop();
  await server.start({ args: everywhere });
  await expect.poll(a.log).toContain("-a 127.0.0.1");
  expect(refusal(await a.call("GET", "/nodes"))).toBe("503 node_unavailable");

  const caller = await connect({ servers: server.url });
  const request = "POST /gateways/demo/sessions HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\n\r\n";
  const firstFrame = Buffer.concat([Buffer.alloc(11), Buffer.from(request)]);
  await expect(caller.request("sumeru.calls.61", firstFrame, { timeout: 500 })).rejects.toThrow();
  await caller.close();
  expect(await a.get("/gateways/demo/sessions")).toEqual([]);

  await server.stop();
  await server.start();
  await expect.poll(() => namesAt(a)).toEqual(["a"]);
});

/** A server in operator mode, and the .creds files of users of its two accounts. */
async function withOperator() {
  const [operator, system, full, plain] = [jwt.createOperator(), ...Array.from({ length: 3 }, jwt.createAccount)];
  const limits = { conn: -1, subs: -1, data: -1, payload: -1 };
  const storage = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const accounts = [system, full, plain].map(async (key) => {
    const claims = { limits: { ...limits, ...(key === full && storage) } };
    return [key.getPublicKey(), await jwt.encodeAccount("account", key, claims, { signer: operator })];
  });
  const config = {
    operator: await jwt.encodeOperator("operator", operator),
    system_account: system.getPublicKey(),
    resolver: "MEMORY",
    resolver_preload: Object.fromEntries(await Promise.all(accounts)),
  };
  async function creds(account, options) {
    const user = jwt.createUser();
    return Buffer.from(jwt.fmtCreds(await jwt.encodeUser("house", user, account, {}, options), user)).toString();
  }
  return { server: await nats({ args: ["-c", saved(JSON.stringify(config, null, 2))] }), creds, full, plain };
}

test("nodes join with a .creds file, however it was saved, and its seed is masked", async () => {
  const { server, creds, full } = await withOperator();
  const text = await creds(full);
  const asOnWindows = `\ufeff${text.trim().replaceAll("\n", "\r\n")}`;
  const [a] = await Promise.all([
    server.node("a", { fleet: { credsFile: saved(text) } }),
    server.node("b", { fleet: { credsFile: saved(asOnWindows) } }),
  ]);
  const [seed] = /^SU\w+/m.exec(text);
  expect(answerOf(await a.send(await openOn(a, "a"), `/say ${seed}`))).toBe("[secret:NATS]");
  expect(answerOf(await a.send(await openOn(a, "b"), "/say there"))).toBe("there");
});

test("a .creds file that cannot work stops the start, with the cause", async () => {
  const { server, creds, full, plain } = await withOperator();
  const join = (text) => server.node("a", { fleet: { credsFile: saved(text) } });
  await expect(join("Not a login.")).rejects.toThrow("not a NATS .creds file");
  await expect(join(await creds(jwt.createAccount()))).rejects.toThrow("Check the credentials");
  await expect(join(await creds(full, { exp: 1_000_000 }))).rejects.toThrow("Check the credentials");
  await expect(join(await creds(plain))).rejects.toThrow("has no JetStream for this account");
});

test("a node goes on with its renewed .creds file when the old login expires", async () => {
  const { server, creds, full } = await withOperator();
  const exp = Math.ceil(Date.now() / 1000) + 6;
  const credsFile = saved(await creds(full, { exp }));
  const a = await server.node("a", { fleet: { credsFile } });
  saved(await creds(full), credsFile);
  await setTimeout(exp * 1000 + 1500 - Date.now());
  await expect.poll(() => namesAt(a)).toEqual(["a"]);
});

test.skipIf(!hasSandbox)(
  "on a cluster, the fleet and an experiment outlast the loss of a server",
  async () => {
    const routes = [await freePort(), await freePort(), await freePort()].map((port) => `nats://127.0.0.1:${port}`);
    const cluster = await Promise.all(
      routes.map((route, at) =>
        nats({ args: ["-n", `${at}`, "--cluster_name", "c", "--cluster", route, "--routes", routes.join()] }),
      ),
    );
    const servers = cluster.map(({ url }) => url);
    const fleet = { servers, trials: true, lab: { parallel: 1, offline: true } };
    const [a, b] = await Promise.all(["a", "b"].map((name) => cluster[0].node(name, { fleet })));
    await expect.poll(() => namesAt(a), { timeout: 30_000 }).toEqual(["a", "b"]);

    const files = {
      "sumeru.yaml": { gateways: { demo: { adapter: "demo" } }, fleet: { servers, node: "desk" } },
      "s/scene.yaml": { name: "s", task: "/sleep 1000\n/say done", checks: [{ text: "done" }] },
    };
    const running = project({ files }).start("s", "-n", "4", "--fleet", "--json");
    onTestFinished(() => running.kill());
    await expect.poll(collect(running.stderr), { timeout: 30_000 }).toContain("passed");
    const watcher = await connect({ servers });
    const streams = await (await jetstreamManager(watcher)).streams.list().next();
    await watcher.close();
    await cluster[streams.find(({ config }) => config.name === "KV_sumeru_nodes").cluster.leader].stop();

    await expect.poll(() => namesAt(b), { timeout: 40_000 }).toEqual(["a", "b"]);
    expect(answerOf(await a.send(await openOn(a, "b"), "/say still"))).toBe("still");
    expect(JSON.parse((await running).stdout).trials).toMatchObject(Array(4).fill({ status: "passed" }));
    expect(streams.map(({ config }) => config.num_replicas)).toEqual([3, 3, 3]);
  },
  120_000,
);
