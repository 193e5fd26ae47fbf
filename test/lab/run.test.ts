import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { claudeGateway } from "../support/claude-code.ts";
import { script } from "../support/fake-model.ts";
import { scratch, startHouse } from "../support/house.ts";
import { fakeModel, hasSandbox, project, writeFiles } from "./support.ts";

const sceneOf = (task, more) => ({ "s/scene.yaml": { name: "s", task, ...more } });
const failure = (pattern) => ({ exitCode: 1, stderr: expect.stringMatching(pattern) });

test("a new scene is listed, checks out and runs", async () => {
  const lab = project();
  expect((await lab.scene("new", "排序")).stdout).toBe("scenes/排序/scene.yaml");
  expect(await lab.scene("new", "排序")).toMatchObject(failure(/already exists/));
  expect((await lab.scene("list")).stdout).toMatch(/^SCENE .*\n排序 +1 +1 /);
  expect(await lab.scene("check")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("✓ The solution passes."),
  });
  const { stdout, stderr, exitCode } = await lab.scene("run", "排序");
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/demo +0 of 1 +0% +0–98%/)]);
  expect(lab.read(/Report: (.*)/.exec(stderr)[1])).toContain("<h1>排序 on demo</h1>");
});

test("each shipped scene fails untouched and passes with its solution, but the one that is only observed", async () => {
  const { stdout, exitCode } = await project().scene("check", "--json");
  const proofs = JSON.parse(stdout).map(({ scene, findings }) => [scene, findings.filter(({ ok }) => ok).length]);
  expect(Object.fromEntries(proofs)).toEqual({
    "bug-fix": 2,
    "chinese-expenses": 2,
    "first-uwf-usage": 0,
    "skill-ab": 2,
    "unknown-tool": 2,
  });
  expect(exitCode).toBe(0);
});

test("scene check finds checks that cannot fail, and a solution that does not pass", async () => {
  const files = {
    "all/a/scene.yaml": { name: "a", task: "t", checks: [{ run: "true" }] },
    "all/b/scene.yaml": { name: "b", task: "t", checks: [{ run: "cat right" }] },
    "all/b/solution/wrong": "",
  };
  const { stdout, exitCode } = await project({ files }).scene("check", "all");
  expect(stdout).toMatch(/✕ The untouched workspace passes.*✕ The solution fails "cat right".*No such file/s);
  expect(exitCode).toBe(1);
});

test("nothing runs while a scene, a tool or a gateway is wrong", async () => {
  const model = await fakeModel();
  const files = {
    ...sceneOf("t"),
    "tool/scene.yaml": "name: tool\ntask: t\ntools:\n  - cat\n  - no-such-tool\n",
    "typo/scene.yaml": "name: x\ntasks: t",
  };
  const lab = project({ gateways: { agent: builtinGateway(model) }, files });
  expect(await lab.start("s", "typo")).toMatchObject(failure(/typo\/scene\.yaml:2: tasks: .*Did you mean "task"/));
  expect(await lab.start("s", "tool")).toMatchObject(
    failure(/tool\/scene\.yaml:5: tools\.1: the program no-such-tool is not/),
  );
  expect(await lab.start("s", "-g", "agents")).toMatchObject(failure(/Did you mean "agent"/));
  expect(await lab.start("s", "--baseline", "sumeru.yaml")).toMatchObject(failure(/as a baseline/));
  expect([model.requests, existsSync(join(lab.home, "out"))]).toEqual([[], false]);
});

test("conditions on the record, and commands, each hold or fail", async () => {
  const holding = [
    { tool: "ECHO" },
    { tool: "echo", input: 'a "b"' },
    { tool: "rm", not: true },
    { text: "完成 ok" },
    { pattern: "\\d+ files" },
    { maxTurns: 3 },
    { run: "true" },
  ];
  const failing = [
    { tool: "rm" },
    { input: "c" },
    { text: "first" },
    { text: "ok", not: true },
    { maxTurns: 2 },
    { run: "false\ntrue" },
    { run: "yes", timeoutMs: 300 },
  ];
  const task = '/say first\n/tool a "b"\n/broken no\n/say 完成 OK, 12 files';
  const lab = project({ files: sceneOf(task, { checks: [...holding, ...failing] }) });
  const [trial] = (await lab.run("s")).trials;
  expect(trial.checks.map(({ passed }) => passed)).toEqual([...holding.map(() => true), ...failing.map(() => false)]);
  expect(trial).toMatchObject({ status: "failed", turns: 3, toolCalls: 2, toolErrors: 1 });
  expect(lab.read("out", trial.folder, "checks.txt")).toSatisfy(
    (text) => text.includes("did not end within 300 ms") && text.length < 70_000,
  );
});

test.for([[[]], [["--no-sandbox"]]])(
  "what a check leaves running ends with it, and its output stays its own %j",
  async ([flags]) => {
    const checks = [
      { run: `(while sleep 0.01; do echo late; done) & printf "it's\\n\\nlast"` },
      { run: "sleep 0.2; echo next; exit 3" },
    ];
    const [trial] = (await project({ files: sceneOf("t", { checks }) }).run("s", ...flags)).trials;
    expect(trial.checks[0].detail.replaceAll(/late\n?/g, "")).toBe("exited with code 0\nit's\n\nlast");
    expect(trial.checks[1].detail).toBe("exited with code 3\nnext");
  },
);

test("a scene without checks is observed, and its bundle opens in a house", async () => {
  const lab = project({ files: sceneOf("/say Seen.") });
  const { results, trials } = await lab.run("s");
  expect([trials[0].status, results.arms[0].rate]).toEqual(["observed", null]);
  expect(lab.read("out/junit.xml")).toMatch(/tests="1" failures="0" errors="0" skipped="1"/);
  const house = await startHouse();
  const bundle = readFileSync(join(lab.home, "out", trials[0].folder, "bundle.tar.gz"));
  await house.call("POST", "/import", bundle, { "content-type": "application/gzip" });
  expect((await house.turns(`/sessions/${trials[0].sessionId}`)).map(({ content }) => content)).toEqual([
    "/say Seen.",
    "Seen.",
  ]);
});

test("after Ctrl-C it goes on where it stopped, unless the scene or the agent has changed", async () => {
  const tmp = scratch();
  const lab = project({ files: sceneOf("/sleep 400\n/say ok", { checks: [{ text: "ok" }] }), env: { TMPDIR: tmp } });
  const running = lab.start("s", "--repeat", "200", "--parallel", "2");
  await expect
    .poll(() => existsSync(join(lab.home, "out/trials/s/default/demo/2/result.json")), { timeout: 40_000 })
    .toBe(true);
  expect(await lab.start("s")).toMatchObject(failure(/is running trials into/));
  running.kill("SIGINT");
  expect(await running).toMatchObject({ exitCode: 130, stderr: expect.stringContaining("--out out") });
  expect(readdirSync(tmp)).toEqual([]);

  const before = JSON.parse(lab.read("out/results.json")).trials.map(({ sessionId }) => sessionId);
  const { trials, exitCode } = await lab.run("s", "--repeat", `${before.length + 4}`);
  expect([exitCode, trials.length]).toEqual([0, before.length + 4]);
  expect(trials.map(({ sessionId }) => sessionId)).toEqual(expect.arrayContaining(before));

  writeFiles(lab.home, { "sumeru.yaml": { gateways: { demo: { adapter: "demo", config: { model: "other" } } } } });
  expect(await lab.start("s")).toMatchObject(failure(/gateway "demo" changed/));
  writeFiles(lab.home, { "s/workspace/new": "" });
  expect(await lab.start("s")).toMatchObject(failure(/Scene "s" changed/));
});

test("--baseline fails on a regression, and not without one", async () => {
  const checks = [{ text: "right" }];
  const lab = project({ files: sceneOf("/say right", { checks }) });
  await lab.run("s", "-n", "5");
  const against = (out, repeat) => lab.run("s", "-n", repeat, "--baseline", "out/results.json", "--out", out);
  expect(await against("same", "5")).toMatchObject({ exitCode: 0, results: { baseline: { outcome: "held" } } });
  writeFiles(lab.home, sceneOf("/say wrong", { checks }));
  expect(await against("worse", "5")).toMatchObject(failure(/There is a regression/));
  expect(await against("few", "1")).toMatchObject(failure(/too few to rule out/));
});

describe.runIf(hasSandbox)("a budget", () => {
  test("of tokens stops between trials, and within one that would never end", async () => {
    const model = await fakeModel();
    const gateways = { agent: builtinGateway(model) };
    const short = await project({ gateways, files: sceneOf("Hello") }).run(
      "s",
      "-n",
      "50",
      "-j",
      "1",
      "--max-tokens",
      "300",
    );
    expect(short).toMatchObject(failure(/budget of 300 tokens is spent/));
    expect([short.trials.length, model.requests.length]).toEqual([3, 3]);
    const endless = await project({ gateways, files: sceneOf(script({ run: "true", forever: true })) }).run(
      "s",
      "--max-tokens",
      "300",
    );
    expect([endless.trials, endless.results.stopped]).toEqual([[], "the budget of 300 tokens is spent"]);
  });

  test("counts the trials that it cancelled when the run goes on", async () => {
    const model = await fakeModel();
    const files = sceneOf(script({ run: "true", forever: true }));
    const lab = project({ gateways: { agent: builtinGateway(model) }, files });
    await lab.run("s", "--max-tokens", "300");
    const requests = model.requests.length;
    expect(await lab.run("s", "--max-tokens", "300")).toMatchObject(failure(/budget of 300 tokens is spent/));
    expect(model.requests.length).toBe(requests);
  });

  test("of cost stops at its sum, and at once where the cost is unknown", async () => {
    const model = await fakeModel();
    const gateways = {
      priced: await claudeGateway(model),
      unpriced: builtinGateway(model),
    };
    const lab = project({ gateways, files: sceneOf("Hello") });
    const [{ costUsd }] = (await lab.run("s", "-g", "priced")).trials;
    const run = (gateway) => lab.run("s", "-g", gateway, "-n", "50", "-j", "1", "--max-cost", `${costUsd * 2.5}`);
    expect((await run("priced")).trials).toHaveLength(3);
    expect(await run("unpriced")).toMatchObject(failure(/after 1 of 50 trials: .*unpriced.* reports no cost/));
  });
});
