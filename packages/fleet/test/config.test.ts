// The config alone: nothing here connects.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig, YamlFile } from "@sumeru/server";
import { expect, onTestFinished, test } from "vitest";

const adapters = { plain: async () => ({ default: { createSession() {}, capabilities: {} } }) };
const gateways = { one: { adapter: "plain" }, recalling: { adapter: "plain", memory: true } };
const token = "a-long-enough-token";

function load(fleet, env = {}) {
  const text = JSON.stringify(
    { gateways, fleet: { servers: ["nats://127.0.0.1:4222"], node: "a", ...fleet } },
    null,
    1,
  );
  return loadConfig(new YamlFile("sumeru.yaml", text), adapters, env);
}

test.each([
  [{ servers: ["nats://nats.invalid"] }, /needs credentials .* and TLS/],
  [{ servers: ["localhost:4222", "nats.invalid:4222"], token }, /servers\.1: .*needs TLS/],
  [{ servers: ["tls://nats.invalid"] }, /needs credentials/],
  [{ servers: ["nats://me:pw@localhost"] }, /give credentials as/],
  [{ servers: ["http://localhost"] }, /write nats:/],
  [{ node: "a/b" }, /a node's name/],
  [{ share: ["onr"] }, /no gateway "onr".*one/],
  [{ share: ["recalling"] }, /has memory/],
  [{ user: "me" }, /both user and password/],
  [{ credsFile: "missing.creds" }, /fleet\.credsFile: ENOENT/],
])("%j is refused", async (fleet, message) => {
  await expect(load(fleet)).rejects.toThrow(message);
});

test("tls:// turns TLS on", async () => {
  expect((await load({ servers: ["tls://nats.invalid"], token })).fleet.tls).toEqual({});
});

test("no agent inherits a credential, under whatever name", async () => {
  const config = await load({ token: `$\{PASS}` }, { PASS: token, NATS_URL: `nats://${token}@host`, LANG: "C" });
  expect(config.gateways[0].env).toEqual({ LANG: "C" });
  expect(config.secrets).toContainEqual(["NATS", token]);
});

test("the seed in a creds file is a secret, and its path is not inherited", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sumeru-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [credsFile, seed] = [join(folder, "a.creds"), `SU${"A".repeat(56)}`];
  writeFileSync(credsFile, `-----BEGIN USER NKEY SEED-----\r\n${seed}\r\n------END USER NKEY SEED------\r\n`);
  const config = await load({ credsFile }, { NATS_CREDS: credsFile });
  expect([config.gateways[0].env, config.secrets]).toEqual([{}, [["NATS", seed]]]);
});
