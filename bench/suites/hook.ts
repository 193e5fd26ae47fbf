// Memory from outside the house: ingest, the Claude Code plugin's hooks and the MCP tools.
// The history is one transcript that real Claude Code wrote, and one database that real Hermes wrote, both copied with
// seeded text: 200 sessions of 20 prompts in one project, and for Claude Code one of 5,000 prompts in another.
// A hook is its command in hooks.json, run by a shell from spawn to exit. Rounds alternate it with a bare `node -e 0`,
// and the figure is the ratio of the medians. Each prompt is new, and finds one note among all that was ingested.
// MCP calls go through the official client, beside the same requests over HTTP.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ProjectMemory, SumeruClient } from "@sumeru/client";
import { basePath, scratch, startHouse } from "@sumeru/test/house";
import plugin from "../../plugin/hooks/hooks.json" with { type: "json" };
import { bin } from "../../test/cli/run.ts";
import { fact, question } from "../../test/memory/setup.ts";
import { pluginFolder } from "../../test/plugin/claude.ts";
import { claudeHistory, hermesHistory } from "../hook/histories.ts";
import { corpus } from "../record/corpus.ts";
import { median, report, timed } from "../report.ts";

export default async function ([rounds = "40"]) {
  const house = await startHouse();
  const [app, other] = [scratch(), scratch()];
  const text = corpus(1);
  const env = { HOME: house.home, PATH: basePath, SUMERU_URL: house.url, CLAUDE_PLUGIN_ROOT: pluginFolder };
  function run([program, ...args], expected, input) {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(program, args, { env, input: JSON.stringify(input), cwd: app });
    if (status !== 0 || stderr.length || !stdout.includes(expected)) throw new Error(`${args}: ${stdout}${stderr}`);
    return performance.now() - start;
  }
  const ingest = (agent, expected) => run([process.execPath, bin, "ingest", agent], expected);
  const hook = (event, expected, input) =>
    run(["sh", "-c", plugin.hooks[event][0].hooks[0].command], expected, { session_id: "new", cwd: app, ...input });
  const medianOf = (count, measure) => median(Array.from({ length: count }, measure));

  const claude = await claudeHistory(house.home, text);
  const files = Array.from({ length: 200 }, () => claude.session(app, 20));
  const megabytes = (...names) => Math.round(names.reduce((sum, name) => sum + statSync(name).size, 0) / 1e6);
  const rate = (turns, agent) => (1000 * turns) / ingest(agent, `added ${turns.toLocaleString("en")} turns`);
  report(`Ingest of 200 Claude Code sessions, ${megabytes(...files)} MB`, rate(12_000, "claude-code"), "turns/s");
  report("  again, with nothing new", ingest("claude-code", "nothing new"), "ms");
  const long = claude.session(other, 5000);
  report(`Ingest of one long session, ${megabytes(long)} MB`, rate(15_000, "claude-code"), "turns/s");
  if (await hermesHistory(house.home, text, { cwd: app, sessions: 200, prompts: 20 })) {
    report("Ingest of 200 Hermes sessions", rate(12_000, "hermes"), "turns/s");
    report("  again, with nothing new", ingest("hermes", "nothing new"), "ms");
  }

  const memory = new ProjectMemory(new SumeruClient({ url: house.url }), app);
  const { results } = await memory.list({ limit: 200 });
  const said = (at) => results.filter(({ role }) => role === "user").at(at % 60).content;
  await memory.recall(said(0));
  await memory.add(fact);
  const prompts = [
    ["The prompt hook, against that", (at) => `${question} (${at})`, "sumeru-memory", { atMost: 2 }],
    ["  with a pasted log of 100 kB", (at) => `${said(at)}\n${text.code(2000)}`, ""],
  ];
  const bare = [];
  const times = prompts.map(() => []);
  for (let round = 0; round < Number(rounds); round++) {
    bare.push(run([process.execPath, "-e", "0"], ""));
    for (const [at, [, prompt, expected]] of prompts.entries()) {
      times[at].push(hook("UserPromptSubmit", expected, { prompt: prompt(round) }));
    }
  }
  report("node -e 0", median(bare), "ms");
  for (const [at, [name, , , target]] of prompts.entries()) report(name, median(times[at]) / median(bare), "×", target);
  for (const [name, file, cwd] of [
    ["The capture hook, after one more prompt in a short session", files[0], app],
    ["  in the long session", long, other],
  ]) {
    const capture = () => hook("SessionEnd", "", { transcript_path: claude.extend(file, cwd, 1) });
    report(name, medianOf(5, capture), "ms");
  }

  const client = new Client({ name: "bench", version: "1" });
  const transport = new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], cwd: app, env });
  report("sumeru mcp, from spawn to ready", await timed(() => client.connect(transport)), "ms");
  const session = results[0].sessionId;
  const tools = [
    ["recall", (at) => ({ query: said(at) }), ({ query }) => memory.recall(query)],
    ["recall", (at) => ({ query: said(at), limit: 20 }), ({ query, limit }) => memory.recall(query, { limit })],
    ["search", () => ({ query: "timeout" }), ({ query }) => memory.search(query)],
    ["search", () => ({ query: "登录", limit: 50 }), ({ query, limit }) => memory.search(query, { limit })],
    ["read_session", () => ({ session, limit: 3 }), ({ limit }) => memory.read(session, { limit })],
    ["read_session", () => ({ session, limit: 60 }), ({ limit }) => memory.read(session, { limit })],
  ];
  for (const [name, inputOf, direct] of tools) {
    const [overMcp, overHttp] = [[], []];
    for (let round = 0; round < Number(rounds); round++) {
      const call = async () => {
        const { content } = await client.callTool({ name, arguments: inputOf(round) });
        if (!content[0].text.includes("ses_")) throw new Error(content[0].text);
      };
      overMcp.push(await timed(call));
      overHttp.push(await timed(() => direct(inputOf(round))));
    }
    report(`MCP ${name}, limit ${inputOf(0).limit ?? "as usual"}`, median(overMcp), "ms");
    report("  the same over HTTP", median(overHttp), "ms");
  }
  await client.close();
}
