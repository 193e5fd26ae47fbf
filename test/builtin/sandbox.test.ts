// The agent runs in the server, yet must reach no more than a command in its sandbox does.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";
import { callsOf, plant } from "./agent.ts";

const bwrap = systemProgram("bwrap");

describe.runIf(bwrap)("in a sandbox", () => {
  const hidden = plant(scratch(), { "answer.md": "forty-two", "skill/SKILL.md": "forty-two" });
  const readOnly = plant(scratch(), { file: "as it was" });
  const work = scratch();
  let model = null;
  let house = null;

  beforeAll(async () => {
    const wrapper = [
      bwrap,
      "--ro-bind",
      "/",
      "/",
      "--dev",
      "/dev",
      "--unshare-pid",
      "--proc",
      "/proc",
      "--die-with-parent",
    ];
    wrapper.push("--tmpfs", hidden, "--bind", work, work, "--");
    const source = `import agent from "${new URL("../../dist/builtin.js", import.meta.url)}";
      const wrapper = ${JSON.stringify(wrapper)};
      export default { ...agent, createSession: (given) => agent.createSession({ ...given, launch: { ...given.launch, wrapper } }) };`;
    const home = plant(scratch(), { "boxed.mjs": source, ".agents/skills/own/SKILL.md": "A skill in sight" });
    symlinkSync(join(hidden, "answer.md"), join(home, ".agents/MEMORY.md"));
    symlinkSync(join(hidden, "skill"), join(home, ".agents/skills/linked"));
    model = await startFakeModel();
    const boxed = { ...builtinGateway(model, { permissions: "allow" }), adapter: "./boxed.mjs" };
    house = await startHouse({ gateways: { boxed } }, { home });
  });
  afterAll(() => model.close());

  async function run(cwd, calls) {
    const call = calls.map(([name, input]) => ({ name, input }));
    const events = await house.send(await house.open("boxed", { config: { cwd } }), script({ call }));
    answerOf(events);
    return callsOf(events).map(({ output }) => output);
  }

  test("the tools, instructions and skills work", async () => {
    const cwd = plant(join(work, "plain"), { "AGENTS.md": "A rule in sight" });
    const path = "-新/$(touch made) 'a'\n";
    const outputs = await run(cwd, [
      ["write", { path, content: "\uFEFFone\r\n" }],
      ["edit", { path, edits: [{ find: "one", replace: "一\n二" }] }],
      ["read", { path }],
      ["read", { path: "." }],
      ["bash", { command: "sleep 1000 & seq 3; exit 2" }],
    ]);
    expect(outputs.slice(2)).toEqual(["一\n二\n", `${cwd} is not a regular file.`, "1\n2\n3\n[Exit code 2]"]);
    expect(readFileSync(join(cwd, path), "utf8")).toBe("\uFEFF一\r\n二\r\n");
    expect(model.requests.at(-1).system).toMatch(/A skill in sight.*A rule in sight/s);
  });

  test("what it hides or protects is out of reach, through symlinks too", async () => {
    const cwd = join(work, "linked");
    const answer = join(hidden, "answer.md");
    mkdirSync(cwd);
    symlinkSync(answer, join(cwd, "AGENTS.md"));
    symlinkSync(hidden, join(cwd, "folder"));
    const outputs = await run(cwd, [
      ...[answer, "AGENTS.md", "folder/answer.md"].map((path) => ["read", { path }]),
      ["edit", { path: "AGENTS.md", edits: [{ find: "forty", replace: "" }] }],
      ["write", { path: join(readOnly, "file"), content: "" }],
      ["write", { path: "folder/new", content: "" }],
    ]);
    expect(outputs.slice(0, 5)).toEqual([
      ...Array(4).fill(`${answer} does not exist.`),
      expect.stringContaining("Read-only"),
    ]);
    expect(JSON.stringify(model.requests)).not.toContain("forty-two");
    expect(readFileSync(join(readOnly, "file"), "utf8")).toBe("as it was");
    expect(existsSync(join(hidden, "new"))).toBe(false);
  });
});
