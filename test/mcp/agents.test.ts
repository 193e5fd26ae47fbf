import { afterAll, beforeAll, expect, test } from "vitest";
import { bin, cliOf } from "../cli/run.ts";
import { hermesIn } from "../ingest/hermes.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { claudeIn, recordOf, toolResults } from "../plugin/claude.ts";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, startHouse } from "../support/house.ts";
import { pythonProgram } from "../support/programs.ts";

const hermes = await pythonProgram("hermes-agent[mcp]==0.19.0", "hermes");
let model;
beforeAll(async () => {
  [model] = await Promise.all([startFakeModel(), claudeProgram()]);
}, 600_000);
afterAll(() => model.close());

async function setUp() {
  const house = await startHouse();
  const [app, other] = [folder(), folder()];
  await memoryOf(house, app).add(fact);
  await memoryOf(house, other).add("Elsewhere the staging database listens on port 9999.");
  return { house, app, other };
}

const recall = (name) => script({ call: { name, input: { query: question } } }, "Done.");

async function expectRecalledButNotIngested(house) {
  expect(toolResults(model)).toEqual([expect.stringContaining("port 5433")]);
  expect(toolResults(model)[0]).not.toContain("9999");
  await cliOf(house)("ingest");
  expect((await recordOf(house)).at(-1).turns[1].toolCalls).toMatchObject([
    { output: expect.not.stringContaining("5433") },
  ]);
}

test("Claude Code recalls from the project that it works in", async () => {
  const { house, app, other } = await setUp();
  const claude = claudeIn(house.home, model, { SUMERU_URL: house.url });
  await claude(house.home, "mcp", "add", "--scope", "user", "sumeru", "--", bin, "mcp");
  await claude(app, "-p", recall("mcp__sumeru__recall"), "--allowedTools", "mcp__sumeru", "--add-dir", other);
  await expectRecalledButNotIngested(house);
});

test.skipIf(!hermes)("Hermes recalls from the project that it works in", async () => {
  const { house, app } = await setUp();
  const settings = { mcp_servers: { sumeru: { command: bin, args: ["mcp", "--url", house.url] } } };
  await hermesIn(hermes, house.home, model, { settings })(app, recall("mcp__sumeru__recall"));
  await expectRecalledButNotIngested(house);
});

test("what an agent of the house recalled through a tool is not found there after a forget", async () => {
  const { house: first, app } = await setUp();
  const servers = JSON.stringify({ mcpServers: { sumeru: { command: bin, args: ["mcp", "--url", first.url] } } });
  const command = [await claudeProgram(), `--mcp-config=${servers}`];
  const gateway = await claudeGateway(model, { command, permissions: "allow" });
  const house = await first.restart(undefined, { gateways: { claude: { ...gateway, memory: true } } });
  answerOf(await house.send(await house.open("claude", { workspaceRoot: app }), recall("mcp__sumeru__recall")));
  expect(toolResults(model)).toEqual([expect.stringContaining("Marguerite")]);
  const memory = memoryOf(house, app);
  await memory.forget([(await memory.list({ notes: true })).results[0].id]);
  expect(await memory.search("Marguerite")).toEqual([]);
});

test.skipIf(!hermes)("a Hermes whose conversation is in another project than its process gets no memory", async () => {
  const { house, app, other } = await setUp();
  const settings = { mcp_servers: { sumeru: { command: bin, args: ["mcp", "--url", house.url] } } };
  const call = { name: "mcp__sumeru__recall", input: { query: question, folder: other } };
  await hermesIn(hermes, house.home, model, { settings })(app, script({ call }, "Done."));
  const [{ body }] = model.requests.filter(({ tools }) => tools.length).slice(-1);
  const offered = body.tools.find((tool) => tool.function.name === call.name);
  expect(offered.function.parameters.required).toEqual(["query", "folder"]);
  expect(toolResults(model)).toEqual([expect.stringContaining("started in another project")]);
});
