import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect } from "vitest";
import { answerOf, scratch } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";
import { fleetOf, idOf, namesAt, nats, openOn, refusal, test } from "./fleet.ts";

const token = "the-front-door-token";
const { a, b, server } = await fleetOf({
  a: { config: { auth: { token } }, headers: { authorization: `Bearer ${token}` } },
  b: {},
});
const bundleOf = async (house, id) => (await house.request("POST", `/sessions/${id}/export`)).arrayBuffer();

describe.skipIf(!b).each(["of another gateway", "that memory captured under a shared gateway's name"])(
  "a session %s",
  (kind) => {
    let id;
    beforeAll(async () => {
      if (kind === "of another gateway") {
        id = idOf(await b.open("private"));
        await b.send(`/sessions/${id}`, "/say confidential");
      } else {
        const messages = [{ role: "user", content: "confidential notes", timestamp: new Date().toISOString() }];
        ({ id } = (
          await b.call("POST", "/memory/capture", { project: scratch(), conversation: "c", agent: "demo", messages })
        ).value);
      }
    });

    test("is at none of its addresses", async () => {
      const calls = [
        ...["", "/messages", "/events", "/log"].map((rest) => ["GET", rest]),
        ...["/export", "/cancel", "/fork"].map((rest) => ["POST", rest]),
        ["POST", "/messages", { content: "x" }],
        ["POST", "/permissions/1", { decision: "allow" }],
        ["POST", "/move", { node: "a" }],
        ["DELETE", ""],
      ];
      for (const [method, rest, body] of calls) {
        for (const gateway of ["", "/gateways/demo"]) {
          const reply = await a.call(method, `/nodes/b${gateway}/sessions/${id}${rest}`, body);
          expect(refusal(reply), `${method} ${rest}`).toBe("404 session_not_found");
          expect(reply.value.message).not.toContain("private");
        }
      }
    });

    test("is in no list or search", async () => {
      expect((await b.get(`/sessions?q=confidential&session=${id}`)).total).toBeGreaterThan(0);
      for (const query of [
        "",
        "q=confidential",
        "gateway=private",
        "role=user",
        `session=${id}`,
        `session=${id}&q=confidential`,
      ]) {
        expect((await a.get(`/nodes/b/sessions?${query}`)).total, query).toBe(0);
        expect((await a.get(`/sessions?scope=fleet&${query}`)).total, query).toBe(0);
      }
      expect(await a.get("/nodes/b/gateways/demo/sessions")).toEqual([]);
      expect(await a.get("/nodes/b/usage")).toEqual([]);
    });

    test("gives none of its nodes, and takes no bundle", async () => {
      const [{ hash }] = await b.turns(`/sessions/${id}`);
      expect(refusal(await a.call("GET", `/nodes/b/ocas/${hash}`))).toBe("404 ocas_not_found");
      expect(refusal(await a.call("POST", "/nodes/b/import", await bundleOf(b, id)))).toBe("403 forbidden");
    });
  },
);

test("a shared session gives its nodes, forks only to shared gateways, and cannot be purged", async () => {
  const session = await openOn(a, "b");
  await a.send(session, "/say open");
  const [, { hash }] = await a.turns(session);
  expect((await a.get(`/nodes/b/ocas/${hash}`)).content).toBe("open");
  expect(await a.get("/nodes/b/usage")).toMatchObject([{ gateway: "demo", runs: 1 }]);
  expect((await a.call("POST", `${session}/fork`)).status).toBe(201);
  expect(refusal(await a.call("POST", `${session}/fork`, { gateway: "private" }))).toBe("404 gateway_not_found");
  for (const yes of ["true", "1", "YES"])
    expect(refusal(await a.call("DELETE", `${session}?purge=${yes}`))).toBe("403 forbidden");
  expect((await a.get(session)).status).toBe("idle");
});

test("other gateways, upkeep, memory and further hops are not served", async () => {
  expect((await a.get("/nodes/b/gateways")).map(({ name }) => name)).toEqual(["demo"]);
  expect(refusal(await a.call("POST", "/nodes/b/gateways/private/sessions"))).toBe("404 gateway_not_found");
  expect((await a.get("/nodes/b/gateways/privat")).message).not.toContain("private");
  for (const path of ["backup", "verify", "reindex", "memory/capture", "arrivals"]) {
    expect(refusal(await a.call("POST", `/nodes/b/${path}`))).toBe("404 not_found");
  }
  for (const path of ["memory/recall?q=a", "metrics", "nodes", "nodes/a/gateways", "ui/"]) {
    expect(refusal(await a.call("GET", `/nodes/b/${path}`))).toBe("404 not_found");
  }
  expect(refusal(await a.call("GET", "/nodes/b/sessions?scope=fleet"))).toBe("400 invalid_request");
});

test("the node in front asks for its token", async () => {
  for (const path of ["/nodes", "/nodes/b", "/nodes/b/health", "/sessions?scope=fleet"]) {
    expect((await fetch(a.url + path, { headers: { accept: "text/html" } })).status).toBe(401);
  }
});

test("a node shares nothing unless it says so", async () => {
  await server.node("closed", { fleet: { share: undefined } });
  expect(await a.get("/nodes/closed/gateways")).toEqual([]);
});

test("a node joins with TLS and a password, which is masked, or a certificate", async ({ skip }) => {
  const openssl = systemProgram("openssl") ?? skip();
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratch(), name));
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  await execa(openssl, ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject]);
  const password = "nats-pw-9";
  const secured = await nats({
    args: ["--tls", "--tlscert", cert, "--tlskey", key, "--user", "house", "--pass", password],
  });
  const fleet = { servers: [secured.url.replace("nats:", "tls:")], user: "house", password, tls: { caFile: cert } };
  const house = await secured.node("a", { fleet });
  expect(await namesAt(house)).toEqual(["a"]);
  expect(answerOf(await house.send(await house.open(), `/say ${password}`))).toBe("[secret:NATS]");
  expect(house.log() + house.stdout()).not.toContain(password);

  await expect(secured.node("b", { fleet: { ...fleet, password: "not-the-password" } })).rejects.toThrow(
    "Check the credentials",
  );
  await expect(secured.node("b", { fleet: { ...fleet, tls: undefined } })).rejects.toThrow("Check fleet.tls");

  const verifying = await nats({ args: ["--tlsverify", "--tlscacert", cert, "--tlscert", cert, "--tlskey", key] });
  const tls = { caFile: cert, certFile: cert, keyFile: key };
  expect(await namesAt(await verifying.node("a", { fleet: { tls } }))).toEqual(["a"]);
});

test("a server that lacks JetStream, or the credentials or TLS that the config names, is refused", async () => {
  await expect((await nats({ jetStream: false })).node("a")).rejects.toThrow("Start it with -js");
  await expect(server.node("c", { fleet: { token: "a-token-that-nobody-checks" } })).rejects.toThrow(
    "asks for no credentials",
  );
  await expect(server.node("c", { fleet: { tls: {} } })).rejects.toThrow("Check fleet.tls");
});
