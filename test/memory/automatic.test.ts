import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { config, contents, fact, folder, given, memoryOf, question, tell } from "./setup.ts";

let house;
beforeAll(async () => {
  house = await startHouse(config);
});

test("a fact told once reaches a new session, whose record keeps the message as typed", async () => {
  const project = folder();
  const told = (await tell(house, project)).split("/").at(-1);
  const session = await house.open("demo", { workspaceRoot: project });
  const events = await house.send(session, question);
  expect(answerOf(events)).toContain(`> ${fact}`);
  expect(valuesOf(events, "recall")).toMatchObject([{ memories: [{ sessionId: told, index: 0 }] }]);
  expect(await house.turns(session)).toMatchObject([{ role: "user", content: question }, { role: "assistant" }]);
  // The demo agent has quoted the block, and that is no memory.
  const recalled = contents(await memoryOf(house, project).recall("Marguerite"));
  expect(recalled.filter((content) => content.includes("Marguerite"))).toHaveLength(1);
});

test.each([
  ["is unrelated", "Write a haiku about autumn leaves"],
  ["has two words", "staging database?"],
  ["is a slash command", "/review the staging database port"],
])("a message that %s gets nothing", async (_, message) => {
  const project = folder();
  await tell(house, project);
  expect(await given(house, project, message)).toMatch(new RegExp(`You said: ${message.replace("?", "\\?")}$`));
});

test("a session does not recall itself", async () => {
  expect(valuesOf(await house.send(await tell(house, folder()), question), "recall")).toEqual([]);
});

test("a repository's folders, links and worktrees are one project, and a repository inside it is another", async () => {
  const root = folder();
  const git = (cwd, ...args) => execa("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd });
  const [worktree, link, inner] = [join(scratch(), "tree"), join(scratch(), "link"), folder(root, "inner")];
  await Promise.all([git(root, "init"), git(inner, "init")]);
  await git(root, "commit", "--allow-empty", "-m", "first");
  await git(root, "worktree", "add", worktree);
  symlinkSync(root, link);
  await tell(house, folder(root, "src"));

  for (const cwd of [root, folder(worktree, "docs")]) expect(await given(house, cwd)).toContain(fact);
  for (const cwd of [`${link}/`, join(root, "gone")])
    expect(await memoryOf(house, cwd).block(question)).toContain(fact);
  for (const cwd of [inner, folder(), join(root, "..")]) expect(await given(house, cwd)).not.toContain(fact);
});

test("sessions that named no folder, or whose gateway has memory off, neither feed nor get recall", async () => {
  const root = scratch();
  let rooted = await startHouse({ ...config, workspaceRoot: root });
  await tell(rooted, undefined);
  await tell(rooted, root, fact, "plain");
  expect(await given(rooted, root)).not.toContain(fact);
  expect(contents(await memoryOf(rooted, root).search("Marguerite"))).toEqual([]);

  await memoryOf(rooted, root).add("The staging database has a replica on port 6000.");
  expect(await given(rooted, undefined)).not.toContain("replica");
  expect(await given(rooted, root, question, "plain")).not.toContain("replica");

  const gateways = { ...config.gateways, plain: { adapter: "demo", config: { memory: true } } };
  rooted = await rooted.restart("SIGTERM", { gateways });
  expect(await given(rooted, root)).toContain(fact);
});

test("when recall fails, the message goes on and a warning is logged", async () => {
  const broken = await startHouse(config);
  const project = folder();
  mkdirSync(join(broken.dataDir, "recall.db"));
  await tell(broken, project);
  expect(await given(broken, project)).toContain(`You said: ${question}`);
  await expect.poll(broken.log).toMatch(/"warn".*recall failed/);
});
