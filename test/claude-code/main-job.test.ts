import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { extract } from "tar";
import { expect, test } from "vitest";
import { script } from "../support/fake-model.ts";
import { answerOf, scratch, valuesOf } from "../support/house.ts";
import { descendantsOf, survivors } from "../support/processes.ts";
import { git, repository, spoken, startClaude } from "./setup.ts";

test("a task in a repository survives kill -9, and is then continued, found and exported", async () => {
  const cwd = repository({ "login.js": "redirect('/hom');\n" });
  const started = await startClaude({ permissions: "allow" }, { cwd });
  const { session, model } = started;
  const task = script(
    { say: "我来修复登录后的重定向。", run: "echo \"redirect('/home');\" > login.js && git diff --stat" },
    { say: "Now the slow tests.", run: "sleep 1000" },
  );
  const stream = await started.house.stream(session, `Fix the redirect. ${task}`);
  const { id: lastSeen } = await stream.until("tool");
  await stream.until("tool");
  await stream.close();
  const family = descendantsOf(started.house.pid);

  const house = await started.house.restart("SIGKILL");
  expect(survivors(family)).toEqual([]);
  expect(git(cwd, "status", "--short")).toBe(" M login.js");

  const rest = await (await house.resume(session, lastSeen)).all();
  expect(rest.map(({ id }) => id)).toEqual(rest.map((_, index) => lastSeen + 1 + index));
  expect(valuesOf(rest, "turn")).toMatchObject([
    { partial: false, toolCalls: [{ output: expect.stringContaining("1 file changed") }] },
    { partial: true, toolCalls: [{ input: { command: "sleep 1000" }, output: null }] },
  ]);
  expect(rest.at(-1).value.error).toBe("interrupted");

  const next = await house.send(session, script({ run: "cat login.js" }, "The redirect is fixed."));
  expect(answerOf(next)).toBe("The redirect is fixed.");
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("我来修复登录后的重定向。");
  expect(spoken(next)).toHaveLength(2);

  const id = session.split("/").at(-1);
  const { results } = await house.get(`/sessions?q=${encodeURIComponent("登录")}`);
  expect(results).toMatchObject([{ id, matchContext: expect.stringContaining("<<登录>>") }]);

  const folder = scratch();
  const file = join(folder, "bundle.tar.gz");
  writeFileSync(file, Buffer.from(await (await house.request("POST", `${session}/export`)).arrayBuffer()));
  await extract({ file, cwd: folder });
  expect(await readFile(join(folder, "transcript.md"), "utf8")).toMatch(
    /我来修复.*1 file changed.*The redirect is fixed/s,
  );
});
