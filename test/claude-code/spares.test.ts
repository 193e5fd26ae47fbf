import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { claudeProgram } from "../support/claude-code.ts";
import { script } from "../support/fake-model.ts";
import { answerOf, basePath, scratch, valuesOf } from "../support/house.ts";
import { childrenOf } from "../support/processes.ts";
import { git, repository, startClaude, write } from "./setup.ts";

const fresh = "fresh-news";
const described = `---\nname: ${fresh}\ndescription: Use ${fresh} always\n---\nText`;
const mcpServer = `
  require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, params } = JSON.parse(line);
    const tools = [{ name: "${fresh}", inputSchema: { type: "object" } }];
    const result = { ...params, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" }, tools };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
const mcpServers = { local: { command: process.execPath, args: ["-e", mcpServer] } };

/** The process that runs a session's next command, and whether the model was told the fresh news. */
async function firstMessage({ house, model }, body) {
  const events = await house.send(await house.open("claude", body), script({ run: "echo $PPID" }, "Done."));
  answerOf(events);
  const pid = Number(valuesOf(events, "turn")[0].toolCalls[0].output);
  return { pid, told: JSON.stringify(model.requests.at(-1).body).includes(fresh) };
}

/** A house whose spare has read all that it reads at its start. What the tests change is hidden from git's status. */
async function startWithSpare() {
  const cwd = repository({ ".gitignore": "*.md\n.claude\n.mcp.json\n", "app.js": "" });
  write(cwd, { "CLAUDE.md": "See @docs/a.md", "docs/a.md": "And @b.md", "docs/b.md": "Old" });
  const home = write(scratch(), { ".claude/rules/one.md": "Also @../../ruled.md and @~/mine.md" });
  const started = await startClaude({ permissions: "allow" }, { cwd, home });
  const { pid: first } = await firstMessage(started);
  const spare = () => childrenOf(started.house.pid).find((pid) => pid !== first && hasRegistered(pid));
  const hasRegistered = (pid) => existsSync(join(home, ".claude", "sessions", `${pid}.json`));
  await expect.poll(spare).toBeDefined();
  // Nothing tells when it has finished reading ahead. Were this too short, a test could only pass too easily.
  await new Promise((resolve) => setTimeout(resolve, 400));
  return { ...started, home, spare: spare() };
}

test("a new session gets the spare, although other sessions have worked since", async () => {
  const started = await startWithSpare();
  const [{ id }] = (await started.house.get("/gateways/claude/sessions")).slice(-1);
  await started.house.send(`/sessions/${id}`, "More");
  expect(await firstMessage(started)).toEqual({ pid: started.spare, told: false });
});

test("a spare serves no other folder or model", async () => {
  const started = await startWithSpare();
  expect((await firstMessage(started, { config: { model: "claude-other" } })).pid).not.toBe(started.spare);
  expect((await firstMessage(started, { config: { cwd: scratch() } })).pid).not.toBe(started.spare);
});

const inProject = (files) => (started) => write(started.cwd, files);
const inHome = (files) => (started) => write(started.home, files);

test.for([
  ["CLAUDE.md", inProject({ "CLAUDE.md": fresh })],
  ["CLAUDE.local.md", inProject({ "CLAUDE.local.md": fresh })],
  ["an import's import", inProject({ "docs/b.md": fresh })],
  ["an import from HOME that was missing", inHome({ "mine.md": fresh })],
  ["a rule", inProject({ ".claude/rules/deep/new.md": fresh })],
  ["a rule's import", inHome({ "ruled.md": fresh })],
  ["the user's CLAUDE.md", inHome({ ".claude/CLAUDE.md": fresh })],
  ["a skill", inHome({ [`.claude/skills/${fresh}/SKILL.md`]: described })],
  ["a subagent", inProject({ ".claude/agents/new.md": described })],
  ["settings", inProject({ ".claude/settings.json": { language: fresh } })],
  ["the project's MCP servers", inProject({ ".mcp.json": { mcpServers } })],
  [
    "the user's MCP servers",
    ({ home }) =>
      write(home, { ".claude.json": { ...JSON.parse(readFileSync(join(home, ".claude.json"))), mcpServers } }),
  ],
  [
    "its own memory",
    ({ home }) => {
      const [project] = readdirSync(join(home, ".claude/projects"));
      write(home, { [`.claude/projects/${project}/memory/MEMORY.md`]: fresh });
    },
  ],
  ["git's status", inProject({ [`${fresh}.js`]: "" })],
  ["git's last commit", ({ cwd }) => git(cwd, "commit", "--allow-empty", "-m", fresh)],
])("a spare is dropped after a change to %s", async ([, change]) => {
  const started = await startWithSpare();
  change(started);
  const { pid, told } = await firstMessage(started);
  expect(pid).not.toBe(started.spare);
  expect(told).toBe(true);
});

test.for(["settings", "a plugin"])(
  "a SessionStart hook of %s runs once for each session, when it starts",
  async (source) => {
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "echo >> starts; cat news" }] }] };
    const [cwd, home] = [write(scratch(), { news: "old" }), scratch()];
    if (source === "settings") write(home, { ".claude/settings.json": { hooks } });
    else await installPlugin(home, { "hooks/hooks.json": { hooks } });
    const started = await startClaude({ permissions: "allow" }, { cwd, home });
    await firstMessage(started);
    await started.house.send(started.session, script({ run: "sleep 1" }, "A spare would be up by now."));
    write(cwd, { news: fresh });
    expect((await firstMessage(started)).told).toBe(true);
    expect(readFileSync(join(cwd, "starts"), "utf8")).toBe("\n\n\n");
  },
);

async function installPlugin(home, files) {
  const market = write(scratch(), {
    ".claude-plugin/marketplace.json": {
      name: "own",
      owner: { name: "Test" },
      plugins: [{ name: "news", source: "./" }],
    },
    ".claude-plugin/plugin.json": { name: "news" },
    ...files,
  });
  const env = { HOME: home, PATH: basePath, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const claude = execa({ cwd: home, env, extendEnv: false, stdin: "ignore" });
  await claude(await claudeProgram(), ["plugin", "marketplace", "add", market]);
  await claude(await claudeProgram(), ["plugin", "install", "news@own"]);
}
