import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { script } from "../support/fake-model.ts";
import { answerOf, scratch, valuesOf } from "../support/house.ts";
import { spoken, startClaude, write } from "./setup.ts";

test("a response with parallel tools is one turn, and its tokens count once", async () => {
  const { house, session } = await startClaude({ permissions: "allow" });
  const usage = { input: 1000, cached: 900, output: 50 };
  const run = ["echo 一", "echo two >&2; exit 3", "seq 100000"];
  const events = await house.send(session, script({ think: "Hm.", say: "Three things.", run, usage }, "Done."));
  const [first, second] = valuesOf(events, "turn");
  expect(first).toMatchObject({ content: "Three things.", reasoning: "Hm.", tokens: { input: 1000, output: 50 } });
  expect(first.toolCalls).toMatchObject([
    { tool: "Bash", input: { command: run[0] }, output: "一", isError: false, exitCode: null },
    { output: "Exit code 3\ntwo", isError: true, exitCode: 3 },
    { output: expect.stringMatching(/^1\n2\n.*\n100000\n$/s) },
  ]);
  expect(second).toMatchObject({ content: "Done.", toolCalls: null, tokens: { input: 100, output: 10 } });
  expect(events.at(-1).value).toMatchObject({ turnCount: 2, tokens: { in: 1100, out: 60 } });
});

test("cost is each run's own, also after a clean restart and after kill -9", async () => {
  let { house, session } = await startClaude();
  const costs = [];
  for (const signal of [null, null, "SIGTERM", "SIGKILL"]) {
    if (signal) house = await house.restart(signal);
    costs.push((await house.send(session, "Hello")).at(-1).value.costUsd);
  }
  expect(costs[0]).toBeGreaterThan(0);
  expect(costs).toEqual(Array(4).fill(costs[0]));
});

test("a model whose price Claude Code does not know has tokens and no cost", async () => {
  const { house, session } = await startClaude({ model: "deepseek-chat" });
  const events = await house.send(session, "Hello");
  expect(events.at(-1).value).toMatchObject({ tokens: { in: 100, out: 10 }, costUsd: null });
});

test("an answer that goes on after the output limit is one turn, and a refused one is partial", async () => {
  const { house, session, model } = await startClaude();
  const steps = [{ say: "Half an ans", stop: "max_tokens" }, "wer.", { say: "Refus", stop: "refusal" }, "Better."];
  model.respond = () => steps.shift();
  expect(valuesOf(await house.send(session, "Hello"), "turn")).toMatchObject([
    { content: "Half an answer.", partial: false, tokens: { input: 200, output: 20 } },
  ]);
  expect(valuesOf(await house.send(session, "Again"), "turn")).toMatchObject([
    { content: "Refus", partial: true },
    { content: "Better.", partial: false },
  ]);
  model.respond = () => ({ say: "On and ", stop: "max_tokens" });
  const endless = await house.send(session, "Once more");
  expect(valuesOf(endless, "turn")).toMatchObject([{ partial: true }]);
  expect(endless.at(-1).value.message).toContain("output token maximum");
});

test("maxTurns ends a run that loops, and counts anew for each message", async () => {
  const { house, session } = await startClaude({ maxTurns: 3 });
  const events = await house.send(session, script({ run: "echo again", forever: true }));
  expect(valuesOf(events, "turn").map(({ partial }) => partial)).toEqual([false, false, false]);
  expect(events.at(-1).value).toMatchObject({ error: "max_turns", message: expect.stringContaining("maxTurns") });
  expect(events.at(-1).value.costUsd).toBeGreaterThan(0);
  expect((await house.get(session)).costUsd).toBe(events.at(-1).value.costUsd);
  expect(answerOf(await house.send(session, script({ run: "echo once" }, "Done.")))).toBe("Done.");
});

test("a session's model wins over the gateway's", async () => {
  const { house, session, model } = await startClaude({ model: "claude-of-gateway" });
  await house.send(session, "Hello");
  await house.send(await house.open("claude", { config: { model: "claude-of-session" } }), "Hello");
  expect(model.requests.map(({ model }) => model)).toEqual(["claude-of-gateway", "claude-of-session"]);
});

test("Claude Code's own permission rules hold", async () => {
  const permissions = { allow: ["Bash(touch allowed)"], deny: ["Bash(touch denied)"] };
  const home = write(scratch(), { ".claude/settings.json": { permissions } });
  const { house, session, cwd } = await startClaude({}, { home });
  const events = await house.send(session, script({ run: ["touch allowed", "touch denied"] }, "Done."));
  expect(valuesOf(events, "permission")).toEqual([]);
  expect(valuesOf(events, "turn")[0].toolCalls).toMatchObject([{ isError: false }, { isError: true }]);
  expect(["allowed", "denied"].filter((name) => existsSync(join(cwd, name)))).toEqual(["allowed"]);
});

test("cancel stops a running command, and its turn is partial", async () => {
  const { house, session, cwd } = await startClaude({ permissions: "allow" });
  const stream = await house.stream(session, script({ say: "Waiting.", run: "touch began; sleep 1000" }));
  await expect.poll(() => existsSync(join(cwd, "began"))).toBe(true);
  await house.call("POST", `${session}/cancel`);
  expect(valuesOf(await stream.all(), "turn")).toMatchObject([{ partial: true, toolCalls: [{ tool: "Bash" }] }]);
  expect(stream.seen.at(-1).value.error).toBe("cancelled");
});

describe("slash commands", () => {
  test("/clear says that the conversation is gone, and the new one survives a restart", async () => {
    const { house, session, model } = await startClaude();
    await house.send(session, script("Old news."));
    const events = await house.send(session, "/clear");
    expect(spoken(events)).toEqual([expect.stringMatching(/^system: .*cleared/), "assistant: Ran /clear."]);
    expect(events.at(-1).event).toBe("done");
    await house.send(session, script("New news."));
    const restarted = await house.restart();
    expect(spoken(await restarted.send(session, script("Going on.")))).toEqual(["assistant: Going on."]);
    const sent = JSON.stringify(model.requests.at(-1).messages);
    expect([sent.includes("Old news."), sent.includes("New news.")]).toEqual([false, true]);
  });

  test("compaction is noted, and the session goes on after a restart", async () => {
    const { house, session, model } = await startClaude();
    await house.send(session, "Hello");
    model.respond = () => "The gist of it.";
    const events = await house.send(session, "/compact");
    model.respond = undefined;
    expect(spoken(events)).toEqual([expect.stringMatching(/^system: .*compacted/), "assistant: Ran /compact."]);
    const restarted = await house.restart();
    expect(spoken(await restarted.send(session, script("Going on.")))).toEqual(["assistant: Going on."]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("The gist of it.");
  });

  test("one that needs a handover runs after it, and the run counts what both cost", async () => {
    const cwd = write(scratch(), { ".claude/commands/recap.md": "RECAP-PROMPT $ARGUMENTS" });
    const { house, model } = await startClaude();
    const source = await house.open("claude", { config: { cwd } });
    const { costUsd } = (await house.send(source, script("Old news."))).at(-1).value;
    const { value: fork } = await house.call("POST", `${source}/fork`, {});
    model.respond = ({ messages }) => (JSON.stringify(messages).includes("RECAP-PROMPT all") ? "A recap." : "Ready.");
    const events = await house.send(`/sessions/${fork.id}`, "/recap all");
    const handover = expect.stringMatching(/^system: Handover/);
    expect(spoken(events)).toEqual([handover, "assistant: Ready.", "assistant: A recap."]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("Old news.");
    expect(events.at(-1).value).toMatchObject({
      tokens: { in: 200, out: 20 },
      costUsd: expect.closeTo(2 * costUsd, 8),
    });
  });

  test("a command's output is the answer, and a path is only text", async () => {
    const { house, session } = await startClaude();
    expect(answerOf(await house.send(session, "/usage"))).toContain("cost");
    expect(answerOf(await house.send(session, `/etc/hosts looks odd ${script("It is fine.")}`))).toBe("It is fine.");
  });
});
