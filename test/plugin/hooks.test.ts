// The hooks' own commands, from a copy of the plugin such as Claude Code keeps in its cache.
import { once } from "node:events";
import { cpSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import config from "../../plugin/hooks/hooks.json" with { type: "json" };
import { bin } from "../cli/run.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { basePath, scratch, startHouse } from "../support/house.ts";
import { pluginFolder } from "./claude.ts";

const copy = join(scratch(), "a plugin's copy");
const path = scratch();
const app = folder();
const headers = { authorization: "Bearer a-token-for-the-hooks" };
let house;
beforeAll(async () => {
  cpSync(pluginFolder, copy, { recursive: true });
  symlinkSync(bin, join(path, "sumeru"));
  house = await startHouse(
    { auth: { token: "a-token-for-the-hooks" }, gateways: { demo: { adapter: "demo" } } },
    { headers },
  );
  await memoryOf(house, app).add(fact);
});

const hook = (event, input, env) =>
  execa("sh", ["-c", config.hooks[event][0].hooks[0].command], {
    input: typeof input === "string" ? input : JSON.stringify({ session_id: "one", cwd: app, ...input }),
    env: {
      PATH: `${path}:${basePath}`,
      CLAUDE_PLUGIN_ROOT: copy,
      SUMERU_URL: house.url,
      SUMERU_TOKEN: "a-token-for-the-hooks",
      ...env,
    },
    extendEnv: false,
  });

test.each(["127.0.0.1", "localhost"])("a long Chinese prompt reaches a house at %s whole", async (host) => {
  const other = folder();
  await memoryOf(house, other).add("预发布数据库的端口是 5433。");
  const input = { prompt: "预发布数据库的端口是多少？".repeat(10_000), cwd: other };
  const { stdout } = await hook("UserPromptSubmit", input, { SUMERU_URL: house.url.replace("127.0.0.1", host) });
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("> 预发布数据库的端口是 5433。");
});

test("recall is for the folder where Claude Code was started, wherever the agent has gone since", async () => {
  const { stdout } = await hook("UserPromptSubmit", { prompt: question, cwd: "/" }, { CLAUDE_PROJECT_DIR: app });
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("port 5433");
});

test.each([
  ["a wrong token", { SUMERU_TOKEN: "wrong" }, /token/],
  ["a URL that is none", { SUMERU_URL: "ftp://" }, /not a house's URL/],
  ["no program", { PATH: "/usr/bin:/bin" }, /not found/],
  ["input that is not JSON", {}, /JSON/, "{"],
])("with %s, every hook succeeds and adds nothing", async (_, env, cause, input) => {
  const usual = { prompt: `${question} `.repeat(10_000), transcript_path: bin };
  for (const event of Object.keys(config.hooks)) {
    const result = await hook(event, input ?? usual, env);
    expect(result).toMatchObject({ exitCode: 0, stdout: "", stderr: expect.stringMatching(cause) });
  }
});

test("a house that never answers is given up", async () => {
  const silent = createServer(() => {});
  onTestFinished(() => silent.close());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  const SUMERU_URL = `http://127.0.0.1:${silent.address().port}`;
  const result = await hook("UserPromptSubmit", { prompt: question }, { SUMERU_URL });
  expect(result).toMatchObject({ exitCode: 0, stdout: "", stderr: expect.stringContaining("timeout") });
});
