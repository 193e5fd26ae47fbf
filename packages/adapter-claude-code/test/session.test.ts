// What the house's API does not show, on the real program.
import { expect, onTestFinished, test } from "vitest";
import { inBackground, waitFor, write } from "../../../test/claude-code/setup.ts";
import { claudeEnv, claudeProgram } from "../../../test/support/claude-code.ts";
import { script, startFakeModel } from "../../../test/support/fake-model.ts";
import { basePath, scratch } from "../../../test/support/house.ts";
import adapter from "../src/index.ts";

async function start(changes = {}) {
  const model = await startFakeModel();
  const cwd = scratch();
  const ownRuns = [];
  const agent = await adapter.createSession({
    config: { command: [await claudeProgram()] },
    launch: { cwd, env: { HOME: scratch(), PATH: basePath, ...claudeEnv(model) }, wrapper: [], ledger: scratch() },
    signal: new AbortController().signal,
    state: null,
    saveState() {},
    startRun: (work) => ownRuns.push(run(work)),
    exited() {},
    ...changes,
  });
  onTestFinished(() => agent.close());
  return { agent, cwd, ownRuns, model };
}

async function run(work) {
  const events = [];
  const signal = new AbortController().signal;
  await work({ signal, emit: (event) => events.push(event), askPermission: async () => "allow" });
  return { events, text: events.flatMap(({ type, text }) => (type === "text" ? text : [])).join("") };
}
const send = (agent, ...steps) => run((run) => agent.send(script(...steps), run));

test("a background command is background work, until it and the turn about it are over", async () => {
  const { agent, cwd, ownRuns } = await start();
  expect(agent.hasBackgroundWork()).toBe(false);
  await send(agent, { call: inBackground(waitFor("go")) }, "Started.", "Finished.");
  expect(agent.hasBackgroundWork()).toBe(true);
  write(cwd, { go: "" });
  await expect.poll(() => ownRuns.length).toBe(1);
  expect((await ownRuns[0]).text).toBe("Finished.");
  expect(agent.hasBackgroundWork()).toBe(false);
});

test("so is a scheduled prompt, until it is deleted", async () => {
  const { agent } = await start();
  const { events } = await send(agent, { call: { name: "CronCreate", input: { cron: "0 0 1 1 *", prompt: "Hi" } } });
  await send(agent, "Time passes.");
  expect(agent.hasBackgroundWork()).toBe(true);
  const [, id] = /job (\w+)/.exec(events.find(({ type }) => type === "tool-update").output);
  await send(agent, { call: { name: "CronDelete", input: { id } } });
  await expect.poll(() => agent.hasBackgroundWork()).toBe(false);
});

test.for([
  ["ends first", { say: [..."Mine."], delayMs: 50 }],
  ["takes the message in", { say: "Mine.", run: "sleep 0.3; touch mine" }],
])("a message sent into a turn of Claude Code's own gets none of its words, if the turn %s", async ([, step]) => {
  const { agent, cwd, ownRuns, model } = await start();
  await send(agent, { call: inBackground(waitFor("go")) }, "Started.", step);
  write(cwd, { go: "" });
  await expect.poll(() => model.requests.length).toBe(3);
  model.respond = () => "Yours.";
  expect((await send(agent)).text).toBe("Yours.");
  expect((await ownRuns[0]).text).toBe("Mine.");
});

test("a conversation that Claude Code no longer has cannot be resumed", async () => {
  await expect(start({ state: crypto.randomUUID() })).rejects.toMatchObject({ name: "CannotResume" });
});

test("a program that hangs at its start is given up", async () => {
  const hanging = start({ config: { command: ["sh", "-c", "sleep 1000"] }, signal: AbortSignal.timeout(100) });
  await expect(hanging).rejects.toMatchObject({ name: "TimeoutError" });
});
