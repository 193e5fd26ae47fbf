import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cliOf } from "../cli/run.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { claudeIn, recordOf } from "../plugin/claude.ts";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, startHouse } from "../support/house.ts";

let model;
beforeAll(async () => {
  [model] = await Promise.all([startFakeModel(), claudeProgram()]);
}, 600_000);
afterAll(() => model.close());

async function setUp(config) {
  const house = await startHouse(config);
  const claude = claudeIn(house.home, model);
  const projects = join(house.home, ".claude", "projects");
  const cli = cliOf(house);
  return {
    house,
    cli,
    app: folder(),
    say: (cwd, text, answer, ...args) =>
      claude(cwd, "-p", answer ? `${text} ${script(...[answer].flat())}` : text, ...args, "--allowedTools", "Bash"),
    ingest: async (...args) => (await cli("ingest", "claude-code", ...args)).stdout.replace("claude-code: ", ""),
    said: async () => (await recordOf(house)).map(({ said }) => said),
    transcripts: () =>
      readdirSync(projects, { recursive: true }).flatMap((name) => (/l$/.test(name) ? join(projects, name) : [])),
  };
}

test("history becomes searchable, a later run adds only what is new, and what was purged stays away", async () => {
  const { house, cli, app, say, ingest } = await setUp();
  await say(app, `修复登录\u2028${fact}`, [{ think: "Hm.", say: "Looking.", run: ["echo found", "exit 3"] }, "Noted."]);
  expect(await ingest("--dry-run")).toMatch(new RegExp(`claude-code +${app} +1 +3`));
  expect(await ingest("--folder", `${app}-other`)).toBe("nothing new");
  expect(await ingest()).toBe("added 3 turns in 1 session");
  expect(await ingest()).toBe("nothing new, 1 unchanged");
  expect((await cli("search", "登录")).stdout).toContain("<<登录>>");
  expect(await memoryOf(house, app).block(question)).toContain("5433");

  await say(app, "/compact", null, "--continue");
  await say(app, "Thanks", "Welcome.", "--continue");
  expect(await ingest()).toBe("added 4 turns in 1 session");
  const [{ id, said, turns }] = await recordOf(house);
  expect(said).toEqual([
    `user: 修复登录\u2028${fact}`,
    "assistant: Looking.",
    "assistant: Noted.",
    "user: /compact",
    expect.stringMatching(/^system: .*Compacted/),
    "user: Thanks",
    "assistant: Welcome.",
  ]);
  expect(turns[1]).toMatchObject({
    reasoning: "Hm.",
    toolCalls: [
      { tool: "Bash", input: { command: "echo found" }, output: "found", isError: false },
      { isError: true, exitCode: 3 },
    ],
  });

  await cli("purge", id, "--yes");
  await say(app, "More", "Sure.", "--continue");
  expect(await ingest()).toBe("nothing new, 1 purged before");
  expect(await recordOf(house)).toEqual([]);
});

test("a fork's copied turns stay its source's, and a session resumed elsewhere is that project's from there", async () => {
  const { house, cli, app, say, ingest, said, transcripts } = await setUp();
  await say(app, "First", "One.");
  const id = /([\w-]+)\.jsonl$/.exec(transcripts()[0])[1];
  await say(app, "Forked", "Two.", "--resume", id, "--fork-session");
  const other = folder();
  await say(other, "Elsewhere", "Three.", "--resume", id);
  await ingest();
  expect(await said()).toEqual([
    ["user: First", "assistant: One."],
    ["user: Forked", "assistant: Two."],
    ["user: Elsewhere", "assistant: Three."],
  ]);
  const record = await recordOf(house);
  expect(record.map(({ config }) => config.cwd)).toEqual([app, app, other]);
  await cli("purge", record[0].id, "--yes");
  rmSync(join(house.home, ".cache"), { recursive: true });
  await ingest();
  expect((await said()).flat()).not.toContain("user: First");
});

test("a conversation in a worktree that is gone is not brought in as another project's", async () => {
  const { house, app, say, ingest } = await setUp();
  const git = (...args) => execa("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: app });
  const worktree = join(folder(), "branch");
  await git("init");
  await git("commit", "--allow-empty", "-m", "Begin");
  await git("worktree", "add", worktree);
  await say(worktree, "Go", "Done.");
  await ingest();
  await git("worktree", "remove", worktree);
  rmSync(join(house.home, ".cache"), { recursive: true });
  expect(await ingest()).toBe("nothing new, 1 unchanged");
});

test("sessions that the house ran are not brought in again, nor after their purge", async () => {
  const { house, app, ingest, transcripts } = await setUp({ gateways: { claude: await claudeGateway(model) } });
  for (const purge of [false, true]) {
    const session = await house.open("claude", { workspaceRoot: app });
    answerOf(await house.send(session, fact));
    await house.call("DELETE", `${session}?purge=${purge}`);
  }
  expect(transcripts()).toHaveLength(2);
  expect(await ingest()).toBe("nothing new, 1 unchanged, 1 purged before");
  expect(await recordOf(house)).toMatchObject([{ gateway: "claude", turns: { length: 2 } }]);
});

test("a transcript read at any point of its writing ends as the same record", async () => {
  const { house, app, say, ingest, transcripts } = await setUp();
  await say(app, "Go", [
    { think: "Hm.", say: "Looking.", run: ["echo a", "echo b"] },
    { think: "So.", say: "Done." },
  ]);
  const [file] = transcripts();
  const text = readFileSync(file, "utf8");
  for (const { index } of text.matchAll(/"type":"(assistant|user)"/g)) {
    writeFileSync(file, text.slice(0, index + 30));
    await ingest();
  }
  writeFileSync(file, text);
  await ingest();
  expect(await recordOf(house)).toMatchObject([
    {
      said: ["user: Go", "assistant: Looking.", "assistant: Done."],
      turns: [{}, { toolCalls: [{ output: "a" }, { output: "b" }] }, { reasoning: "So." }],
    },
  ]);
});

test("CRLF, a BOM, damaged lines, a huge output and a response left unfinished lose nothing else", async () => {
  const { house, app, say, ingest, transcripts } = await setUp();
  await say(app, "Go", [{ say: "Looking.", run: "echo marker" }, "Done."]);
  const [file] = transcripts();
  const lines = readFileSync(file, "utf8")
    .replace('"content":"marker"', `"content":"${"长".repeat(4_000_000)}"`)
    .split("\n")
    .filter((line) => /^{"parentUuid.*"type":"(user|assistant)"/.test(line));
  writeFileSync(file, `\ufeff${lines.slice(0, -1).join('\r\n\r\n{"type":"user"\r\n')}`);
  appendFileSync(file, '\r\n{"type":"user"}');
  expect(await ingest()).toBe("nothing new");
  utimesSync(file, new Date(0), new Date(0));
  expect(await ingest()).toBe("added 2 turns in 1 session");
  const { output } = (await recordOf(house))[0].turns[1].toolCalls[0];
  expect(output.slice(1_000_000).replaceAll("长", "")).toBe("\n[The rest was too long to record.]");
});

test("a house with other data at the same address gets all again, and faults name their cause", async () => {
  const { house, cli, app, say, ingest } = await setUp();
  await say(app, "Go", "Done.");
  await ingest();
  await house.stop();
  expect(await cli("ingest")).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("sumeru start") });
  rmSync(house.dataDir, { recursive: true });
  await house.restart();
  writeFileSync(join(folder(house.home, ".hermes"), "state.db"), "This is no database, though it is named so.");
  expect(await cli("ingest")).toMatchObject({
    exitCode: 1,
    stdout: "claude-code: added 2 turns in 1 session\nhermes: nothing new, 1 failed",
    stderr: expect.stringMatching(/\.hermes\/state\.db: file is not a database/),
  });
  expect(await cli("ingest", "--from", app)).toMatchObject({ exitCode: 5, stderr: expect.stringContaining(app) });
});
