import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { answerOf, scratch } from "../support/house.ts";
import { plant, useAgent } from "./agent.ts";

const agent = useAgent({ denying: { permissions: "deny" } });
afterEach(() => rmSync(join(agent.house.home, ".agents"), { recursive: true, force: true }));

async function systemOf({ send }) {
  answerOf(await send("Yes."));
  return agent.lastRequest().system;
}
const openAt = (folder, files) => agent.open({ file: "" }, "denying", join(plant(scratch(), files), folder));
const rulesIn = (system) => system.match(/rule-\w+/g) ?? [];

test("the first name found wins, from the folder up to the git root, nearest first, and then the global file", async () => {
  plant(agent.house.home, { ".agents/AGENTS.md": "rule-global" });
  const opened = await openAt("repo/a/b", {
    "AGENTS.md": "rule-above",
    "repo/.git": "gitdir: elsewhere",
    "repo/CLAUDE.md": "rule-root",
    "repo/a/CLAUDE.md": "rule-near",
    "repo/a/b/CONTEXT.md": "rule-context",
  });
  const system = await systemOf(opened);
  expect(rulesIn(system)).toEqual(["rule-near", "rule-root", "rule-global"]);
  expect(system).toContain(`Folder: ${opened.cwd}\nGit repository: yes`);
  expect(system).toMatch(new RegExp(`Platform: ${process.platform}\nDate: \\d{4}-\\d\\d-\\d\\d$`));
});

test("outside a repository only the folder itself counts", async () => {
  const system = await systemOf(await openAt("a", { "AGENTS.md": "rule-above", "a/CONTEXT.md": "rule-own" }));
  expect(rulesIn(system)).toEqual(["rule-own"]);
  expect(system).toContain("Git repository: no");
});

test("a file is cut at 32 KB and all at 64 KB, with a mark", async () => {
  const files = {
    ".git": "",
    "AGENTS.md": "rule-last",
    "a/AGENTS.md": "ø".repeat(20_000),
    "a/b/AGENTS.md": "部".repeat(20_000),
  };
  const system = await systemOf(await openAt("a/b", files));
  expect(system).toMatch(
    /\n部{10922}\n\[Cut after 32768 bytes.*\nø{16384}\n\[Cut after 32768 bytes.*\n\[Cut after 0 bytes/s,
  );
  expect(rulesIn(system)).toEqual([]);
});

test("the prompt changes when the instructions do, and not for a BOM or CRLF", async () => {
  const opened = await agent.open({ "AGENTS.md": "rule-one\nrule-two\n" });
  const first = await systemOf(opened);
  plant(opened.cwd, { "AGENTS.md": "\uFEFFrule-one\r\nrule-two\r\n\r\n" });
  expect(await systemOf(opened)).toBe(first);
  plant(opened.cwd, { "AGENTS.md": "rule-three" });
  expect(rulesIn(await systemOf(opened))).toEqual(["rule-three"]);
});

test.for([Buffer.from("\uFEFFrule", "utf16le"), Buffer.from([0xb2, 0xbf, 0xca, 0xf0])])(
  "instructions in another encoding are an error that names the file (%#)",
  async (bytes) => {
    const { send } = await agent.open({ "AGENTS.md": bytes });
    expect((await send("Yes.")).at(-1).value.message).toMatch(/AGENTS.md is not UTF-8/);
  },
);

test("a link out of the project is followed only to Markdown", async () => {
  const elsewhere = plant(scratch(), { "shared.md": "rule-shared", id_rsa: "rule-private" });
  for (const [target, rules] of [
    ["shared.md", ["rule-shared"]],
    ["id_rsa", []],
  ]) {
    const opened = await agent.open();
    symlinkSync(join(elsewhere, target), join(opened.cwd, "AGENTS.md"));
    expect(rulesIn(await systemOf(opened))).toEqual(rules);
  }
});

test("memory is given whole, and skills are listed and can be read without permission", async () => {
  plant(agent.house.home, {
    ".agents/MEMORY.md": "用户喜欢 tabs",
    ".agents/skills/a/SKILL.md": "\uFEFF---\r\nname: a\r\ndescription: >\r\n  Folded\r\n  text\r\n---\r\nThe steps",
    ".agents/skills/b/SKILL.md": "---\ndescription: Use when: tests fail\n---\n",
    ".agents/skills/c/SKILL.md": "No front matter\nMore",
    ".agents/skills/README.md": "No skill",
  });
  const opened = await agent.open();
  const system = await systemOf(opened);
  expect(system).toContain("用户喜欢 tabs");
  expect(system).not.toContain("The steps");
  const listed = [...system.matchAll(/^- \w \((.+)\): (.*)$/gm)];
  expect(listed.map((match) => match[2])).toEqual(["Folded text", "Use when: tests fail", "No front matter"]);
  expect(await opened.call("read", { path: listed[0][1] })).toMatchObject({
    output: expect.stringContaining("The steps"),
    asked: [],
  });
});
