// Real agents' own history, damaged in many ways at once and ingested. A bad line or row costs no more than itself.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { cliOf } from "../cli/run.ts";
import { hermesIn } from "../ingest/hermes.ts";
import { claudeIn } from "../plugin/claude.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { hermesProgram } from "../support/hermes.ts";
import { scratch, startHouse } from "../support/house.ts";
import { patience, runs } from "./budget.ts";
import { jsonOf, mutated } from "./mutate.ts";
import { expectSoundHouse, expectSoundSession, soundReply } from "./sound.ts";

const hermes = await hermesProgram();
const work = `修复登录 ${script({ think: "Hm.", say: "Looking.", run: ["echo found", "exit 3"] }, "Noted.")}`;

async function fakeModel() {
  const model = await startFakeModel();
  onTestFinished(() => model.close());
  return model;
}

async function expectIngested(agent, from, copies) {
  const house = await startHouse();
  const ingest = async (...args) => {
    const { stdout, stderr } = await cliOf(house)("ingest", agent, "--from", from, "--json", ...args, {
      env: { XDG_CACHE_HOME: scratch() },
    });
    expect(stderr).toBe("");
    return JSON.parse(stdout)[0];
  };
  await ingest("--dry-run");
  expect((await ingest()).sessions).toBeGreaterThan(0.8 * copies);
  expect(await ingest()).toMatchObject({ turns: 0, failed: 0 });
  for (let offset = 0; offset < copies; offset += 100) {
    const { results } = await soundReply(house, `/sessions?limit=100&offset=${offset}`);
    for (const { id } of results) await expectSoundSession(house, `/sessions/${id}`);
  }
  await expectSoundHouse(house);
}

test("Claude Code's transcripts", patience, async () => {
  const [home, from] = [scratch(), scratch()];
  await claudeIn(home, await fakeModel())(scratch(), "-p", work, "--allowedTools", "Bash");
  const projects = join(home, ".claude", "projects");
  const file = readdirSync(projects, { recursive: true }).find((name) => name.endsWith(".jsonl"));
  const lines = readFileSync(join(projects, file), "utf8").trim().split("\n");
  const entries = lines.map((line) => JSON.parse(line)).filter(({ message }) => message);

  const copies = fc.sample(mutated(entries, 8), runs(100));
  mkdirSync(join(from, "projects", "app"), { recursive: true });
  for (const [index, copy] of copies.entries()) {
    const text = copy.map(jsonOf).join("\n").replaceAll(entries[0].sessionId, `copy-${index}`);
    writeFileSync(join(from, "projects", "app", `copy-${index}.jsonl`), text);
  }
  await expectIngested("claude-code", from, copies.length);
});

test.skipIf(!hermes)("Hermes's database", patience, async () => {
  const home = scratch();
  await hermesIn(hermes, home, await fakeModel())(scratch(), work);
  const from = join(home, ".hermes");
  const database = new Database(join(from, "state.db"));
  // A column of JSON is changed within, too.
  const opened = (cell) => (/^[[{]".*[\]}]$|^\[\{/s.test(cell) ? JSON.parse(cell) : cell);
  const rowsOf = (query) =>
    database
      .prepare(query)
      .all()
      .map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, opened(cell)])));
  const rows = [
    ...rowsOf("SELECT source, parent_session_id, end_reason, model_config, cwd, started_at FROM sessions"),
    ...rowsOf("SELECT role, content, timestamp, tool_calls, tool_call_id, reasoning, active, compacted FROM messages"),
  ];

  const copies = fc.sample(mutated(rows, 4), runs(100));
  database.pragma("foreign_keys = OFF");
  database.transaction(() => {
    for (const [index, copy] of copies.entries()) {
      for (const row of copy) {
        const isSession = Object.hasOwn(Object(row), "source");
        const cells = Object.entries(Object(row)).filter(([name]) => Object.hasOwn(rows[isSession ? 0 : 1], name));
        cells.push([isSession ? "id" : "session_id", `copy-${index}`]);
        const values = cells.map(([, cell]) =>
          cell === null || /^(string|number)$/.test(typeof cell) ? cell : jsonOf(cell),
        );
        const columns = `(${cells.map(([name]) => name)}) VALUES (${cells.map(() => "?")})`;
        database.prepare(`INSERT OR IGNORE INTO ${isSession ? "sessions" : "messages"} ${columns}`).run(values);
      }
    }
  })();
  database.close();
  await expectIngested("hermes", from, copies.length);

  mkdirSync(join(from, "profiles", "broken"), { recursive: true });
  writeFileSync(join(from, "profiles", "broken", "state.db"), "This is no database.");
  const { stdout, stderr, exitCode } = await cliOf({ home })("ingest", "hermes", "--dry-run");
  expect(stderr).toMatch(/broken.state.db: file is not a database$/);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("CONVERSATIONS")]);
});
