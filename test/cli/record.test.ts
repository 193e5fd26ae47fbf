import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, startHouse } from "../support/house.ts";
import { cliOf, collect, sessionIn } from "./run.ts";

const house = await startHouse();
const cli = cliOf(house);
const json = async (...args) => JSON.parse((await cli(...args, "--json")).stdout);
async function conversation(...messages) {
  const session = await house.open();
  for (const message of messages) await house.send(session, message);
  return sessionIn(session);
}

test("search finds Chinese words, marks them, and takes filters", async () => {
  const id = await conversation("/say 修复登录后重定向的问题");
  expect((await cli("search", "重定向", "登录")).stdout).toMatch(new RegExp(`${id}.*\n.*<<登录>>后<<重定向>>`));
  expect((await cli("search", "登录", { env: { FORCE_COLOR: "1" } })).stdout).toContain(
    "修复\x1b[1m\x1b[33m登录\x1b[39m",
  );
  expect((await cli("search", "登录", { env: { FORCE_COLOR: "1", NO_COLOR: "1" } })).stdout).not.toContain("\x1b");
  expect((await json("search", "登录", "--since", "1h", "--role", "assistant")).results).toMatchObject([{ id }]);
  expect((await json("search", "登录", "--until", "2020-01-01")).results).toEqual([]);
  expect((await cli("search", "登录", "--since", "yesterday")).exitCode).toBe(2);
});

test("sessions pages past the API's limit", async () => {
  const crowded = await startHouse();
  await Promise.all(Array.from({ length: 130 }, () => crowded.open()));
  const { stdout, stderr } = await cliOf(crowded)("sessions", "-n", "120");
  expect(new Set(stdout.match(/ses_\w+/g)).size).toBe(120);
  expect(stderr).toContain("--offset 120");
});

test("show prints turns, a range of them, and JSON", async () => {
  const id = await conversation("/think 想想\n/tool ls\n/say first", "/say second");
  const { stdout } = await cli("show", id, "--from", "1", "-n", "2", "-v");
  expect(stdout).toMatch(/#1 assistant.*\n想想\n● echo\n {4}text: ls\n {2}└ ls\n\n#2 assistant.*\nfirst$/);
  expect(await json("show", "last")).toMatchObject({ session: { id }, turns: await house.turns(`/sessions/${id}`) });
});

test("no command lets an escape code through", async () => {
  const codes = "\x1b]0;title\x07\x1b[2J\x9b31m\x1bP+q\x1b\\\x08\u202e";
  const message = `marker ${codes}\n/think ${codes}\n/ask ${codes}\n/say marker ${codes}`;
  const sent = await cli("send", "demo", "-v", message);
  const id = sessionIn(sent.stderr);
  const commands = [["sessions"], ["search", "marker"], ["show", id, "-v"], ["replay", id, "-v"]];
  const results = await Promise.all(commands.flatMap((args) => [cli(...args), cli(...args, "--json")]));
  for (const { stdout, stderr } of [sent, ...results, await cli("send", "demo", `/say marker\n/fail ${codes}`)]) {
    expect(stdout).toContain("marker");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect((await json("show", id)).turns[0].content).toBe(message);
  expect(sent.stderr).toContain(String.raw`text: \u001b]0;title\u0007`);
});

test("tail shows the past in the order it was said, follows, and ends with the session", async () => {
  const id = await conversation("/say 先说\n/tool 后做\n/say 完");
  const running = cli("tail", id);
  await expect.poll(collect(running.stdout)).toContain("Done");
  await house.send(`/sessions/${id}`, "/fail live");
  await cli("close", id);
  expect((await running).stdout).toMatch(/\n先说\n● echo 后做\n[\s\S]*> \/fail live\nadapter_error: live$/);
});

test("a conversation is exported, replayed with no house, and imported elsewhere", async () => {
  const id = await conversation("/say 你好\n/tool never");
  const cwd = scratch();
  const { stdout: file } = await cli("export", id, { cwd });
  expect([readdirSync(cwd), statSync(join(cwd, file)).mode & 0o777]).toEqual([[`${id}.tar.gz`], 0o600]);

  const temporary = scratch();
  const replayed = await cli("replay", file, { cwd, env: { SUMERU_URL: "not a url", TMPDIR: temporary } });
  expect([replayed.stdout, readdirSync(temporary)]).toEqual([expect.stringContaining("你好\n● echo never"), []]);

  const elsewhere = await startHouse();
  writeFileSync(join(cwd, "bad.tar.gz"), Buffer.alloc(20e6, "no bundle"));
  const imported = await cliOf(elsewhere)("import", "bad.tar.gz", file, { cwd });
  expect(imported).toMatchObject({
    exitCode: 1,
    stdout: id,
    stderr: expect.stringMatching(/bad\.tar\.gz: .*not valid/),
  });
  expect(await elsewhere.turns(`/sessions/${id}`)).toEqual(await house.turns(`/sessions/${id}`));
  expect((await cli("export", id, "-o", "-").pipe(cliOf(elsewhere)("import", "-"))).stdout).toBe(id);
});

test("export takes the format from the ending, and replaces a file only when told to", async () => {
  const id = await conversation("/say 笔记");
  const file = join(scratch(), "notes.md");
  writeFileSync(file, "mine");
  expect([(await cli("export", id, "-o", file)).exitCode, readFileSync(file, "utf8")]).toEqual([1, "mine"]);
  await cli("export", id, "-o", file, "--force");
  expect(readFileSync(file, "utf8")).toContain("笔记");
});

test("fork prints the new id, and purge needs a yes and names who keeps turns", async () => {
  const id = await conversation("one", "two");
  const { stdout: fork } = await cli("fork", id, "--at", "1");
  expect((await house.get(`/sessions/${fork}`)).turns).toBe(2);
  expect((await cli("purge", id)).exitCode).toBe(2);
  expect(await json("purge", id, "--yes")).toEqual({ sessionId: id, keptBy: [fork] });
  expect((await cli("show", id)).exitCode).toBe(5);
});

test("a backup is a record that another house opens and verifies", async () => {
  const id = await conversation("备份");
  const home = scratch();
  const { stdout: file } = await cli("backup", home);
  mkdirSync(join(home, "data"));
  renameSync(file, join(home, "data/record.db"));
  const restored = cliOf(await startHouse(undefined, { home }));
  expect(await restored("verify", "--reindex")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("whole"),
  });
  expect((await restored("search", "备份")).stdout).toContain(id);
});
