import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { startHouse } from "../support/house.ts";
import { cliOf } from "./run.ts";

let house;
beforeAll(async () => {
  house = await startHouse();
});
const memoryIn =
  (cwd) =>
  (...args) =>
    cliOf(house)("memory", ...args.filter((arg) => typeof arg === "string"), { cwd, input: args.at(-1).input });

test("a note is found from any folder of its project, and from no other", async () => {
  const app = folder();
  writeFileSync(join(folder(app, ".git"), "HEAD"), "ref: refs/heads/main");
  const memory = memoryIn(folder(app, "src"));
  const { stdout: id } = await memory("add", fact);
  await memory("add", { input: "\ufeff部署只用\x1b[31m主分支\r\n" });
  expect((await memoryIn(app)("search", question)).stdout).toMatch(new RegExp(`^${id} .*note.*\n  ${fact}$`));
  expect((await memory("search", "--exact", "主分支")).stdout).toContain("\n  部署只用<<主分支>>");
  expect(JSON.parse((await memory("search", "staging", "--json")).stdout)).toMatchObject({ project: app });
  expect(await memory("list", "-n", "1")).toMatchObject({
    stdout: expect.stringMatching(/^MEMORY.*\n.* 部署只用主分支$/),
    stderr: "1 to 1 of 2. For more: --offset 1",
  });
  expect((await memory("projects")).stdout).toMatch(new RegExp(`${app} +2`));

  const elsewhere = memoryIn(folder());
  expect(await elsewhere("search", question)).toMatchObject({ exitCode: 0, stdout: "" });
  expect(await elsewhere("forget", id)).toMatchObject({ exitCode: 5, stderr: expect.stringContaining("another") });
  expect((await memory("list", "--project", "..")).stdout).toContain(id);
  await elsewhere("add", "By name", "--project", "support-bot");
  expect((await memory("list", "--project", "support-bot")).stdout).toContain("By name");
  expect(await memory("add", { input: " \n" })).toMatchObject({ exitCode: 2 });
});

test.each([[[]], [["--repeats"]]])("forget %j deals with the replies that repeated it", async (flags) => {
  const app = folder();
  const memory = memoryIn(app);
  const { id } = await memoryOf(house, app).capture("one", [fact, `Noted: ${fact}`]);
  const { stdout, stderr } = await memory("forget", `${id}:0`, ...flags);
  const isOffered = flags.length === 0;
  expect(stdout).toContain(isOffered ? "Forgot 1 turn." : "Forgot 2 turns.");
  expect(stderr.includes(`${id}:1`)).toBe(isOffered);
  expect(await memoryOf(house, app).recall(question)).toHaveLength(isOffered ? 1 : 0);
});
