import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { bin } from "../cli/run.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { basePath, startHouse } from "../support/house.ts";
import { lastRequest, recordOf, toolResults } from "./claude.ts";
import { dshProgram } from "./dsh-program.ts";

let model;
let program;
beforeAll(async () => {
  [model, program] = await Promise.all([startFakeModel(), dshProgram()]);
}, 900_000);
afterAll(() => model.close());

async function setUp(...otherPlugins) {
  const house = await startHouse();
  const plugin = { id: "sumeru", name: join(dirname(bin), "dsh-plugin.js") };
  const insert = [plugin, ...otherPlugins.map((other) => other(house))];
  writeFileSync(join(folder(house.home, ".dsh"), "cordis.patch.yml"), stringify([{ insert }]));
  const env = {
    HOME: house.home,
    PATH: basePath,
    SUMERU_URL: house.url,
    DEEPSEEK_API_KEY: "dummy",
    DEEPSEEK_BASE_URL: `${model.url}/v1`,
  };
  const dsh = async (cwd, task, more) => {
    const options = { cwd, env: { ...env, ...more }, extendEnv: false, stdin: "ignore" };
    return (await execa(program[0], [program[1], "--profile", "headless", task], options)).stdout;
  };
  return { house, dsh, app: folder() };
}

test("DeepSeek Harness captures its turns, and recalls them in the same project alone", async () => {
  const { house, dsh, app } = await setUp();
  writeFileSync(join(app, "a.txt"), "found");
  const call = { name: "read", input: { file_path: "a.txt" } };
  await dsh(app, `${fact} ${script({ think: "Hm.", say: "Looking.", call }, "Noted.")}`);
  await dsh(app, `${question} ${script("I see.")}`);
  expect(lastRequest(model)).toMatch(/<sumeru-memory.*port 5433/);
  await dsh(folder(), question);
  expect(lastRequest(model)).not.toContain("5433");

  const [told, asked] = await recordOf(house);
  expect(told).toMatchObject({ gateway: "dsh", said: [`user: ${fact}`, "assistant: Looking.", "assistant: Noted."] });
  expect(told.turns[1]).toMatchObject({
    reasoning: "Hm.",
    toolCalls: [{ tool: "read", input: call.input, output: expect.stringContaining("found") }],
  });
  expect(asked.said).toEqual([`user: ${question}`, "assistant: I see."]);
}, 120_000);

test("a turn that fails is captured when the session ends", async () => {
  const { house, dsh, app } = await setUp();
  const steps = [{ say: "Looking.", call: { name: "read", input: { file_path: "none" } } }, { fail: 400 }];
  await expect(dsh(app, `${fact} ${script(...steps)}`)).rejects.toMatchObject({ exitCode: 1 });
  expect(await recordOf(house)).toMatchObject([{ said: [`user: ${fact}`, "assistant: Looking."] }]);
});

test("it does nothing under Sumeru, and is no hindrance without a house", async () => {
  const { house, dsh, app } = await setUp();
  await memoryOf(house, app).add(fact);
  await dsh(app, question, { SUMERU_GATEWAY: "dsh" });
  expect(lastRequest(model)).not.toContain("5433");
  expect(await recordOf(house)).toHaveLength(1);
  await house.stop();
  expect(await dsh(app, `${question} ${script("No idea.")}`)).toBe("No idea.");
});

test("it calls the MCP server's tools, and their results are not captured", async () => {
  const { house, dsh, app } = await setUp(({ url }) => ({
    id: "sumeru-mcp",
    name: "@deepseek-ai/dsh-mcp-client",
    config: { serverName: "sumeru", transport: "stdio", command: bin, args: ["mcp", "--url", url] },
  }));
  await memoryOf(house, app).add(fact);
  await dsh(app, script({ call: { name: "mcp__sumeru__recall", input: { query: question } } }, "Done."));
  expect(toolResults(model)).toEqual([expect.stringContaining("port 5433")]);
  expect((await recordOf(house))[1].turns[1].toolCalls).toMatchObject([{ output: "" }]);
});
