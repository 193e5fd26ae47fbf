import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { collect } from "../cli/run.ts";
import { fakeModel, hasSandbox, project } from "../lab/support.ts";
import { builtinGateway } from "../support/builtin.ts";
import { script } from "../support/fake-model/script.ts";
import { scratch } from "../support/house.ts";
import { fleetOf, test } from "./fleet.ts";

const taker = (lab, rest) => ({ fleet: { trials: true, lab: { parallel: 2, offline: true, ...lab } }, ...rest });
const trialsOn = (house) => house.log().match(/trial ended/g)?.length ?? 0;
const sandboxed = test.skipIf(!hasSandbox);

function experiment(server, scene, files = {}) {
  const config = { gateways: { demo: { adapter: "demo" } }, fleet: { servers: [server.url], node: "desk" } };
  return project({ files: { "sumeru.yaml": config, "s/scene.yaml": { name: "s", ...scene }, ...files } });
}

const loadAt = async (house, name) => (await house.get("/nodes")).find?.((node) => node.name === name)?.load;
const slow = { task: "/sleep 3000\n/say done", checks: [{ text: "done" }] };

function expectEachOnce({ stdout, stderr, exitCode }, count) {
  expect(exitCode, stderr).toBe(0);
  const expected = Array.from({ length: count }, (_, at) => ({ repeat: at + 1, status: "passed" }));
  expect(JSON.parse(stdout).trials).toMatchObject(expected);
  expect(stderr.match(/^passed /gm)).toHaveLength(count);
}

sandboxed("trials spread over the nodes that opt in, and the report is that of a local run", async () => {
  const { server, a, b, c } = await fleetOf({ a: taker(), b: taker(), c: {} });
  const scene = {
    task: "/tool 看看\n/sleep 300\n/say 完成",
    checks: [{ text: "完成" }, { run: 'test "$(wc -c < big.bin)" = 3000000 && cmp 说明.txt "$CHECKS/same.txt"' }],
    variants: { right: {}, wrong: { task: "/say no" } },
  };
  const files = {
    "s/workspace/big.bin": Buffer.alloc(3_000_000, 7),
    "s/workspace/说明.txt": "好",
    "s/checks/same.txt": "好",
  };
  const lab = experiment(server, scene, files);
  const spread = await lab.run("s", "-n", "4", "--fleet");
  const local = await lab.run("s", "-n", "4", "--out", "local");
  const steady = (data) =>
    JSON.stringify(data, (key, value) => (/^(durationMs|sessionId|\w+At)$/.test(key) ? undefined : value));
  expect(steady(spread.results.trials)).toBe(steady(local.results.trials));
  expect(steady(spread.results.arms)).toBe(steady(local.results.arms));
  expect(spread.results.arms.map(({ passed }) => passed)).toEqual([4, 0]);
  const filesIn = (out) => readdirSync(join(lab.home, out), { recursive: true }).sort();
  expect(filesIn("out")).toEqual(filesIn("local"));
  expect([trialsOn(a) > 0, trialsOn(b) > 0, trialsOn(a) + trialsOn(b), trialsOn(c)]).toEqual([true, true, 8, 0]);
});

sandboxed.each(["SIGKILL", "SIGTERM"])(
  "a node's trials run again elsewhere after its %s, and count once",
  async (signal) => {
    const { server, a, b } = await fleetOf({ a: taker(), b: taker(), c: taker() });
    const running = experiment(server, { ...slow, task: "/sleep 5000\n/say done" }).start(
      "s",
      "-n",
      "8",
      "--fleet",
      "--json",
    );
    await expect.poll(() => loadAt(b, "a"), { timeout: 30_000, interval: 100 }).toBe(2);
    await a.stop(signal);
    const ended = await running;
    expectEachOnce(ended, 8);
    expect(ended.stderr).toMatch(/Node a lost s #\d\. It runs again on [bc]/);
  },
);

sandboxed.each(["with its data", "without its data"])("an experiment outlasts a restart of NATS %s", async (how) => {
  const { server, a, b } = await fleetOf({ a: taker(), b: taker() });
  const running = experiment(server, slow).start("s", "-n", "8", "--fleet", "--json");
  const stderr = collect(running.stderr);
  await expect.poll(stderr, { timeout: 30_000 }).toContain("passed");
  await server.stop();
  await expect.poll(stderr).toContain("Lost NATS");
  await server.start(how === "with its data" ? {} : { store: scratch() });
  expectEachOnce(await running, 8);
  expect(trialsOn(a) + trialsOn(b)).toBe(8);
});

sandboxed.each(["SIGINT", "SIGKILL"])("after the command's %s, its trials end and no more begin", async (signal) => {
  const { server, a } = await fleetOf({ a: taker() });
  const running = experiment(server, { task: "/sleep 600000" }).start("s", "-n", "6", "--fleet");
  await expect.poll(() => loadAt(a, "a"), { timeout: 30_000, interval: 100 }).toBe(2);
  running.kill(signal);
  await running;
  await expect.poll(() => loadAt(a, "a"), { timeout: signal === "SIGINT" ? 10_000 : 35_000, interval: 100 }).toBe(0);
  expectEachOnce(await experiment(server, { ...slow, task: "/say done" }).start("s", "--fleet", "--json"), 1);
  expect(trialsOn(a)).toBe(1);
});

sandboxed("a real agent works in the node's sandbox with the node's model, and the budget holds", async () => {
  const model = await fakeModel();
  const node = (name) => ({
    config: { gateways: { agent: builtinGateway(model, { model: name }) } },
    fleet: { ...taker().fleet, share: ["agent"] },
  });
  const { server, a, b } = await fleetOf({ a: node("fake"), b: node("another") });
  const task = script({ run: `cat ${a.home}/sumeru.yaml > seen; echo made > made.txt` }, "Done.");
  const lab = experiment(server, { task, checks: [{ run: "grep made made.txt && test ! -s seen" }] });
  const { trials, stderr } = await lab.run("s", "-g", "agent", "-n", "3", "--fleet");
  expect(trials).toMatchObject(Array(3).fill({ status: "passed", sandboxed: true, agent: { model: "fake" } }));
  expect(stderr).toMatch(/Node b runs no trials on agent\. Its agent .*another/);
  expect(trialsOn(b)).toBe(0);
  expect(
    (await lab.start("s", "-g", "agent", "-n", "50", "--fleet", "--max-tokens", "1", "--out", "poor")).stderr,
  ).toContain("budget");
  expect(trialsOn(a)).toBeLessThan(12);
});

sandboxed("what no node can run is refused before it begins", async () => {
  const { server } = await fleetOf({ a: taker() });
  const faultOf = async (scene, ...args) => (await experiment(server, scene).start("s", "--fleet", ...args)).stderr;
  expect(await faultOf(slow, "-g", "private")).toContain('No node can run trials on gateway "private"');
  expect(await faultOf({ ...slow, tools: ["no-such-tool"] })).toMatch(/Node a runs no trials.*no-such-tool/);
  expect(await faultOf(slow, "--no-sandbox")).toContain("cannot be used with");
  await server.stop();
  expect(await faultOf(slow)).toContain("Cannot connect to NATS");
});
