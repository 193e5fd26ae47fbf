import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { PassThrough, pipeline } from "node:stream";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { bin, cliOf } from "../cli/run.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, basePath, scratch, startHouse } from "../support/house.ts";
import { claudeIn, lastRequest, pluginFolder, recordOf, toolResults } from "./claude.ts";

let model;
beforeAll(async () => {
  [model] = await Promise.all([startFakeModel(), claudeProgram()]);
}, 600_000);
afterAll(() => model.close());

async function setUp(env) {
  const house = await startHouse();
  const claude = claudeIn(house.home, model, { SUMERU_URL: house.url, ...env });
  const prompt = (cwd, text, ...args) => claude(cwd, "-p", text, "--plugin-dir", pluginFolder, ...args);
  return { house, claude, prompt, app: folder() };
}

test("what one session was told is recalled in the next, in its project alone, and is captured once", async () => {
  const { house, prompt, app } = await setUp();
  folder(app, "sub");
  const work = script({ think: "Hm.", say: "Looking.", run: "cd sub && echo found" }, "Noted.");
  await prompt(app, `${fact} ${work}`, "--allowedTools", "Bash");
  await prompt(app, `Thanks ${script("Welcome.")}`, "--continue");
  await prompt(app, question);
  expect(lastRequest(model)).toMatch(/<sumeru-memory.*port 5433.*<\/sumeru-memory>/);
  await prompt(folder(), question);
  expect(lastRequest(model)).not.toContain("5433");

  const [told, asked, ...rest] = await recordOf(house);
  expect(told).toMatchObject({ gateway: "claude-code", config: { cwd: app } });
  expect(told.said).toEqual([
    `user: ${fact}`,
    "assistant: Looking.",
    "assistant: Noted.",
    "user: Thanks",
    "assistant: Welcome.",
  ]);
  expect(told.turns[1]).toMatchObject({ reasoning: "Hm.", toolCalls: [{ tool: "Bash", output: "found" }] });
  expect(JSON.stringify(asked)).not.toContain("5433");
  expect(rest).toHaveLength(1);
  expect((await cliOf(house)("ingest", "claude-code")).stdout).toBe("claude-code: nothing new, 3 unchanged");
});

test("a session that is still open is captured at each stop, with what was typed during a tool call", async () => {
  const { house, app } = await setUp();
  const input = new PassThrough();
  const type = (content) => input.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  const claude = claudeIn(house.home, model, { SUMERU_URL: house.url }, input);
  const flags = ["--input-format=stream-json", "--output-format=stream-json", "--verbose", "--allowedTools=Bash"];
  const ended = claude(app, "-p", ...flags, "--plugin-dir", pluginFolder);
  const steps = [{ say: "Waiting.", run: "touch began; until [ -e go ]; do sleep 0.1; done" }, "Done."];
  model.respond = ({ tools }) => (tools.length ? steps.shift() : undefined);
  type("Begin");
  await expect.poll(() => existsSync(join(app, "began")), { timeout: 40_000 }).toBe(true);
  type("One more thing");
  const transcripts = join(house.home, ".claude", "projects");
  await expect.poll(() => spawnSync("grep", ["-rq", "One more thing", transcripts]).status).toBe(0);
  writeFileSync(join(app, "go"), "");
  await expect
    .poll(async () => (await recordOf(house))[0]?.said)
    .toEqual(["user: Begin", "assistant: Waiting.", "user: One more thing", "assistant: Done."]);
  input.end();
  await ended;
  expect(await recordOf(house)).toMatchObject([{ turns: { length: 4 } }]);
});

test("a secret that only the agent has stays out of the record", async () => {
  const { house, prompt, app } = await setUp({ DEPLOY_TOKEN: "only-the-agent-has-it" });
  await prompt(
    app,
    `Is it only-the-agent-has-it? ${script({ run: "printenv DEPLOY_TOKEN" }, "Yes.")}`,
    "--allowedTools",
    "Bash",
  );
  const [{ said, turns }] = await recordOf(house);
  expect(said[0]).toBe("user: Is it [secret:DEPLOY_TOKEN]?");
  expect(turns[1].toolCalls).toMatchObject([{ output: "[secret:DEPLOY_TOKEN]" }]);
});

test("a capture that takes longer than Claude Code waits at its exit is not lost", async () => {
  const { house, app } = await setUp();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const slow = createServer(async (socket) => {
    socket.on("error", () => {});
    await released;
    pipeline(socket, connect(new URL(house.url).port, "127.0.0.1"), socket, () => {});
  });
  onTestFinished(() => slow.close());
  await once(slow.listen(0, "127.0.0.1"), "listening");
  const claude = claudeIn(house.home, model, { SUMERU_URL: `http://127.0.0.1:${slow.address().port}` });
  await claude(app, "-p", `Hello ${script("Hi.")}`, "--plugin-dir", pluginFolder);
  release();
  await expect.poll(async () => (await recordOf(house))[0]?.said).toEqual(["user: Hello", "assistant: Hi."]);
});

test("five long memories all reach the model, and not as a file's preview", async () => {
  const { house, prompt, app } = await setUp();
  for (const at of [1, 2, 3, 4, 5]) await memoryOf(house, app).add(`Note ${at}. ${`${fact} `.repeat(40)}`);
  expect((await memoryOf(house, app).block(question)).length).toBeGreaterThan(10_000);
  await prompt(app, question);
  expect(lastRequest(model).match(/UTC, user, ses_/g)).toHaveLength(5);
  expect(lastRequest(model)).toContain("</sumeru-memory>");
});

test.each([
  ["search", "search", "Marguerite"],
  ["ask", "recall", question],
])("/sumeru:%s needs no permission, reaches no shell, and its answer is not captured", async (command, tool, query) => {
  const { house, prompt, app } = await setUp();
  await memoryOf(house, app).add(fact);
  const typed = '"; touch ran; $(touch ran) !`touch ran`\n```!\ntouch ran\n```';
  const call = { name: `mcp__plugin_sumeru_memory__${tool}`, input: { query } };
  await prompt(app, `Hello ${script("Hi.")}`);
  const answer = await prompt(app, `/sumeru:${command} ${typed} ${script({ call }, "It is 5433.")}`, "--continue");
  expect(answer).toBe("It is 5433.");
  expect(lastRequest(model)).toContain("$(touch ran)");
  expect(toolResults(model)).toEqual([expect.stringMatching(/\[\d{4}-\d\d-\d\d .*ses_\w+ turn 0]\n> .*5433/)]);
  expect(existsSync(join(app, "ran"))).toBe(false);
  expect((await recordOf(house)).at(-1).said).toEqual(["user: Hello", "assistant: Hi."]);
});

test("with no house a prompt goes on without an error, and the next capture makes up for it", async () => {
  let { house, prompt, app } = await setUp();
  await house.stop();
  const output = await prompt(app, fact, "--output-format=stream-json", "--verbose", "--include-hook-events");
  const events = output.split("\n").map((line) => JSON.parse(line));
  const hook = events.find((event) => event.subtype === "hook_response" && event.hook_event === "UserPromptSubmit");
  expect(hook).toMatchObject({ outcome: "success", stdout: "" });
  expect(events.find(({ type }) => type === "result")).toMatchObject({ is_error: false });
  house = await house.restart();
  await prompt(app, "Again", "--continue");
  expect((await recordOf(house)).map(({ turns }) => turns.length)).toEqual([4]);
});

test("under Sumeru the hooks neither recall nor capture", async () => {
  const { house: first, app } = await setUp();
  const command = [await claudeProgram(), "--plugin-dir", pluginFolder];
  const gateway = await claudeGateway(model, { command, env: { SUMERU_URL: first.url } });
  const house = await first.restart(undefined, { gateways: { on: { ...gateway, memory: true }, off: gateway } });
  await memoryOf(house, app).add(fact);
  for (const [name, blocks] of Object.entries({ on: 1, off: 0 })) {
    const session = await house.open(name, { workspaceRoot: app });
    answerOf(await house.send(session, question));
    expect(lastRequest(model).split("</sumeru-memory>")).toHaveLength(blocks + 1);
    await house.call("DELETE", session);
  }
  expect((await recordOf(house)).map(({ gateway }) => gateway)).toEqual(["note", "on", "off"]);
});

test("it installs from the package as a marketplace, at the package's version", async () => {
  const path = scratch();
  symlinkSync(bin, join(path, "sumeru"));
  const { house, claude, app } = await setUp({ PATH: `${path}:${basePath}` });
  await claude(app, "plugin", "validate", "--strict", pluginFolder);
  await claude(app, "plugin", "marketplace", "add", dirname(pluginFolder));
  await claude(app, "plugin", "install", "sumeru@sumeru");
  expect(await claude(app, "plugin", "list")).toContain(manifest.version);
  expect(manifest.files).toEqual(expect.arrayContaining([".claude-plugin", "plugin"]));
  await memoryOf(house, app).add(fact);
  await claude(app, "-p", question);
  expect(lastRequest(model)).toContain("port 5433");
  expect(await recordOf(house)).toHaveLength(2);
});
