import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { scratch, startHouse } from "../support/house.ts";
import { cliOf, started } from "./run.ts";

/** A newcomer's machine, whose PATH holds only these programs. */
function machine(programs = {}) {
  const home = scratch();
  const bin = scratch();
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  const cli = cliOf({ home }, { PATH: bin });
  async function doctor(config, ...args) {
    if (config) writeFileSync(join(home, "sumeru.yaml"), stringify(config));
    const { stdout, exitCode } = await cli("doctor", "-p", "0", "--json", ...args);
    const { findings } = JSON.parse(stdout);
    return { exitCode, ...Object.fromEntries(findings.map((one) => [one.subject, `${one.level}: ${one.message}`])) };
  }
  return { home, cli, doctor };
}

test("start needs no config file", async () => {
  const { home, cli } = machine();
  const env = await started(cli("start", "-p", "0"));
  expect((await cli("send", "demo", "/say hi", { env })).stdout).toBe("hi");
  expect(readdirSync(join(home, ".sumeru"))).toContain("record.db");
  expect((await cli("start", "-p", "0", "-c", "missing.yaml")).stderr).toContain("missing.yaml");
});

describe("init", () => {
  test("writes a gateway for each agent that it finds, and keeps a file that is there", async () => {
    const { home, cli } = machine({ claude: "", gemini: "" });
    expect((await cli("init")).exitCode).toBe(0);
    const text = readFileSync(join(home, "sumeru.yaml"), "utf8");
    expect(Object.keys(parse(text).gateways)).toEqual(["claude-code", "gemini", "demo"]);
    expect(JSON.parse(readFileSync(new URL(/\$schema=(\S+)/.exec(text)[1]), "utf8")).title).toBe("sumeru.yaml");
    expect((await cli("init")).exitCode).toBe(1);
  });

  test("writes comments that work once they are switched on", async () => {
    const { home, cli } = machine();
    mkdirSync(join(home, "work"));
    const text = (await cli("init", "-o", "-")).stdout.replace(/^( *)# (?!yaml-)/gm, "$1");
    const options = { home, env: { SUMERU_TOKEN: "t", DEEPSEEK_API_KEY: "k" }, headers: { authorization: "Bearer t" } };
    expect((await (await startHouse(text, options)).get("/")).gateways).toEqual(
      expect.arrayContaining(["hermes", "codex"]),
    );
  });
});

describe("doctor", () => {
  test("passes a fresh machine, says how to install agents, and creates nothing", async () => {
    const { home, doctor } = machine();
    expect(await doctor()).toMatchObject({
      exitCode: 0,
      "gateway demo": expect.stringMatching(/^ok/),
      "gateway claude-code": expect.stringMatching(/^warning.*npm install/),
    });
    expect(readdirSync(home)).toEqual([]);
  });

  test("names the line of a wrong key", async () => {
    const { doctor } = machine();
    expect(await doctor({ gateways: { demo: { adaptor: "demo" } } })).toMatchObject({
      exitCode: 1,
      config: expect.stringMatching(/sumeru\.yaml:3: .*"adapter"/),
    });
  });

  test("finds an agent that is installed but does not start", async () => {
    const { doctor } = machine({ broken: "echo 'no module named acp' >&2; exit 3", stuck: "exec /bin/sleep 600" });
    const gateways = {
      demo: { adapter: "demo" },
      broken: { adapter: "acp", config: { command: ["broken"] } },
      stuck: { adapter: "acp", config: { command: ["stuck"], startTimeoutMs: 300 } },
    };
    expect(await doctor({ gateways })).toMatchObject({
      exitCode: 1,
      "gateway broken": expect.stringMatching(/^problem[\s\S]*no module named acp/),
      "gateway stuck": expect.stringMatching(/^problem.*did not start/),
    });
  });

  test("tells a running house from another program on the port, and sees data that is in use", async () => {
    const { doctor } = machine();
    const house = await startHouse();
    const other = createServer((_, response) => response.end("hello")).listen(0, "127.0.0.1");
    await once(other, "listening");
    onTestFinished(() => other.close());
    const at = (port) => doctor(null, "--data-dir", house.dataDir, "-p", `${port}`);
    expect(await at(new URL(house.url).port)).toMatchObject({ exitCode: 0, port: expect.stringContaining("running") });
    expect(await at(other.address().port)).toMatchObject({
      port: expect.stringMatching(/^problem: Another program/),
      data: expect.stringMatching(/^problem.*in use/),
    });
  });

  test("finds a record that is no database", async () => {
    const dataDir = scratch();
    writeFileSync(join(dataDir, "record.db"), "x".repeat(5000));
    expect((await machine().doctor(null, "--data-dir", dataDir)).data).toMatch(/^problem.*not a database/);
  });
});
