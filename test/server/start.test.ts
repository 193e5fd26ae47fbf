import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { ask, probeHouse } from "./probe.ts";

const refusal = (...start) =>
  startHouse(...start).then(
    () => "It started",
    ({ message }) => message,
  );
const demo = "gateways:\n  demo:\n    adapter: demo\n";

test("the shipped config serves the demo, names what is missing, and prints a line that works", async () => {
  const house = await startHouse(readFileSync("sumeru.yaml", "utf8"), { env: { PATH: scratch() } });
  expect(await house.get("/")).toMatchObject({ name: "sumeru@local", gateways: ["demo", "claude-code", "hermes"] });
  expect(await house.get("/gateways/claude-code")).toMatchObject({
    status: "unavailable",
    reason: expect.stringContaining("npm install -g @anthropic-ai/claude-code"),
  });
  const refused = await house.call("POST", "/gateways/claude-code/sessions");
  expect([refused.status, refused.value.error]).toEqual([503, "adapter_unavailable"]);

  await expect.poll(house.stdout).toContain("curl");
  const { stdout } = await execa("sh", ["-c", /curl .*/.exec(house.stdout())[0]]);
  expect(stdout).toMatch(/demo agent, with no model[\s\S]*event: done/);
});

describe("a wrong config stops the start with file, line, key and a way out", () => {
  test.each([
    ["gateway:\n  demo: {}", /sumeru.yaml:1: gateway: unknown key "gateway". Did you mean "gateways"\?/],
    [`${demo}    config:\n      send_timeout_ms: 5`, /:5: gateways.demo.config.send_timeout_ms: .*"sendTimeoutMs"\?/],
    [`${demo}    config:\n      maxturns: 5`, /:5: .*Did you mean "maxTurns"\?/],
    [`${demo}    config:\n      command: [ls]`, /:5: gateways.demo.config.command: unknown key/],
    [`${demo}    config:\n      maxTurns: many`, /:5: gateways.demo.config.maxTurns: .*expected number/],
    [`${demo}    config:\n      sendTimeoutMs: 99999999999`, /:5: .*sendTimeoutMs: Too big/],
    [`${demo}    config:\n      permissions: alow`, /:5: .*permissions: .*Did you mean "allow"\?/],
    [`${demo}    config:\n      cwd: /no/such/folder`, /:5: .*cwd: The folder \/no\/such\/folder does not exist/],
    ["gateways:\n  a:\n    adapter: claude_code", /:3: gateways.a.adapter: .*Did you mean "claude-code"\?/],
    ["gateways:\n  a:\n    adapter: ./nowhere.js", /:3: gateways.a.adapter: cannot load/],
    ["gateways:\n  a:\n    config: {}", /:2: gateways.a.adapter: is required/],
    ["gateways:\n  a/b:\n    adapter: demo", /:2: .*one URL segment/],
    [`workspaceRoot: /no/such/root\n${demo}`, /:1: workspaceRoot: The folder \/no\/such\/root does not exist/],
    [`${demo}auth:\n  token: \${NOT_SET}`, /:5: auth.token: the variable NOT_SET is not set/],
    [`${demo}auth:\n  token:`, /:5: auth.token: /],
    [`${demo}  demo:\n    adapter: demo`, /:4: Map keys must be unique/],
    ["gateways:\n\tdemo: {}", /:2: Tabs are not allowed/],
    ["gateways:\n  demo:\n    adapter：demo", /sumeru.yaml:3 has "：" \(U\+FF1A\)/],
    ["name:\u00a0house\ngateways: {}", /sumeru.yaml:1 has .* \(U\+00A0\)/],
    ["name: a\rgateway: {}", /:2: gateway: unknown key/],
    ["```yaml\ngateways: {}\n```", /sumeru.yaml:1 has "`"/],
    ["", /:1: gateways: is required/],
  ])("%j", async (config, message) => expect(await refusal(config)).toMatch(message));
});

test("a config as people save it gives the same house", async () => {
  const config = `\ufeffname: 2027\r\nauth:\r\n\r\ngateways:\r\n  演示:\r\n    adapter: demo\r\n    config:\r\n  2:\r\n    adapter: demo\r\n    config:\r\n      maxTurns: \${TURNS}\r\n      env: { PORT: 8080 }\r\n`;
  const house = await startHouse(config, { env: { TURNS: "1" } });
  expect(await house.get("/")).toMatchObject({ name: "2027", gateways: ["演示", "2"] });
  expect(answerOf(await house.send(await house.open("演示"), "/say 好"))).toBe("好");
  const events = await house.send(await house.open("2"), "/tool a\n/tool b");
  expect(events.at(-1).value.error).toBe("max_turns");
});

test("a busy port and a data directory in use are named, and the first house is unharmed", async () => {
  const house = await startHouse();
  const { port } = new URL(house.url);
  expect(await refusal(demo, { port })).toContain(`Port ${port} on 127.0.0.1 is in use`);
  expect(await refusal(demo, { dataDir: house.dataDir })).toContain(house.dataDir);
  expect(answerOf(await house.send(await house.open(), "/say Fine"))).toBe("Fine");
});

test("with no token it refuses to listen beyond loopback", async () => {
  expect(await refusal(demo, { args: ["--host", "0.0.0.0"] })).toContain("Set auth.token");
});

test("data files are private, and the log is JSON without message text", async () => {
  const house = await startHouse();
  await house.send(await house.open(), "/say 机密 confidential\n/fail confidential too");
  await house.call("GET", "/sessions?q=confidential");
  for (const name of ["", ...readdirSync(house.dataDir)]) {
    expect(statSync(join(house.dataDir, name)).mode & 0o077, name).toBe(0);
  }
  expect(await house.stop()).toBe(0);
  const lines = house.log().trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ error: "adapter_error" }));
  expect(house.log()).not.toContain("confidential");
});

describe("an adapter from outside", () => {
  const example = /```js\n([\s\S]*?)```/.exec(readFileSync("docs/adapters.md", "utf8"))[1];

  test("the manual's example works as a file beside the config", async () => {
    const home = scratch();
    writeFileSync(join(home, "shout.mjs"), example);
    const house = await startHouse(
      { gateways: { shout: { adapter: "./shout.mjs", config: { suffix: "!" } } } },
      { home },
    );
    expect(answerOf(await house.send(await house.open("shout"), "hello"))).toBe("HELLO!");
  });

  test("and as an npm package", async () => {
    const home = scratch();
    const folder = join(home, "node_modules", "@example", "shout");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ exports: { import: "./main.mjs" } }));
    writeFileSync(join(folder, "main.mjs"), example);
    const house = await startHouse({ gateways: { shout: { adapter: "@example/shout" } } }, { home });
    expect(answerOf(await house.send(await house.open("shout"), "hello"))).toBe("HELLO");
  });

  test("becomes ready without a restart", async () => {
    const needs = join(scratch(), "program");
    const house = await probeHouse({ needs });
    expect((await house.get("/gateways/probe")).reason).toBe(`Create ${needs}.`);
    writeFileSync(needs, "");
    expect(await ask(house, await house.open("probe"))).toMatchObject({ content: "hello" });
  });
});
