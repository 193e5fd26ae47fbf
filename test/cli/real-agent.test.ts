// From init to a finished task, with the real Claude Code on a fake model.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { claudeEnv, claudeProgram } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { basePath, scratch } from "../support/house.ts";
import { cliOf, started } from "./run.ts";

const claude = await claudeProgram();

test("Claude Code is found, checked, and works in the current folder only with permission", async () => {
  const model = await startFakeModel();
  onTestFinished(() => model.close());
  const cli = cliOf({ home: scratch() }, { PATH: `${dirname(claude)}:${basePath}`, ...claudeEnv(model) });
  await cli("init");
  expect((await cli("doctor", "-p", "0")).stdout).toContain("✓ gateway claude-code");
  expect(model.requests).toEqual([]);

  const there = { cwd: scratch(), env: await started(cli("start", "-p", "0")) };
  const task = script({ say: "我来建文件。", run: "touch 完成.txt" }, "建好了。");
  const unattended = await cli("send", "claude-code", task, there);
  expect([unattended.exitCode, existsSync(join(there.cwd, "完成.txt"))]).toEqual([7, false]);
  const allowed = await cli("send", "--continue", "--permissions", "allow", task, there);
  expect([allowed.stdout, existsSync(join(there.cwd, "完成.txt"))]).toEqual(["我来建文件。\n建好了。", true]);
  expect(allowed.stderr).toMatch(/● Bash touch 完成\.txt[\s\S]*tokens in/);
});
