import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { script } from "../support/fake-model.ts";
import { answerOf, valuesOf } from "../support/house.ts";
import { inBackground, spoken, startClaude, waitFor, write } from "./setup.ts";

describe("a turn that Claude Code begins by itself", () => {
  test("is a run of its own, which can ask for permission", async () => {
    const { house, session, cwd } = await startClaude();
    const steps = [{ call: inBackground(waitFor("go")) }, "Started.", { run: "touch after" }, "It has finished."];
    const allow = async (stream) => {
      const { value } = await stream.until(({ event, value }) => event === "permission" && !value.decision);
      await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "allow" });
    };
    const first = await house.stream(session, script(...steps));
    await allow(first);
    expect(answerOf(await first.all())).toBe("Started.");

    const own = await house.follow(session, first.seen.at(-1).id);
    write(cwd, { go: "" });
    expect((await own.until("run")).value.origin).toBe("agent");
    await allow(own);
    expect((await own.until("done")).value).toMatchObject({ turnCount: 2, tokens: { in: 200, out: 20 } });
    expect(spoken(own.seen)).toEqual([
      expect.stringMatching(/^system: Background command .* completed/),
      "assistant: ",
      "assistant: It has finished.",
    ]);
    expect(existsSync(join(cwd, "after"))).toBe(true);
    expect(spoken(await house.send(session, script("Next.")))).toEqual(["assistant: Next."]);
    await own.close();
  });

  // The command ends during the first run's last response, so Claude Code's turn and the queued message start together.
  test.for([
    ["only speaks", ["Mine."]],
    ["uses a tool", [{ say: "Mine.", run: "touch mine; sleep 0.3" }, "Mine too."]],
  ])("is not taken for the answer to a message that arrives as it begins, if it %s", async ([, ownSteps]) => {
    const { house, session, cwd, model } = await startClaude({ permissions: "allow" });
    const slow = { say: [..."Started."], delayMs: 100 };
    model.respond = ({ system, messages }) => {
      const sent = system + messages.slice(-2).map(({ text }) => text);
      return sent.includes("And now?") ? "Yours." : undefined;
    };
    const first = await house.stream(session, script({ call: inBackground(waitFor("go")) }, slow, ...ownSteps));
    await first.until("delta");
    write(cwd, { go: "" });
    const second = await house.send(session, "And now?", { queue: true });
    expect(answerOf(await first.all())).toBe("Started.");
    expect(spoken(second)).toEqual(["assistant: Yours."]);

    const all = await house.follow(session);
    const { runId } = (await all.until(({ event, value }) => event === "run" && value.origin === "agent")).value;
    await all.until((event) => event.event === "done" && event.runId === runId);
    expect(spoken(all.seen.filter((event) => event.runId === runId))).toContain("assistant: Mine.");
    await all.close();
  });
});

describe("a subagent", () => {
  const delegate = (run_in_background, ...steps) => ({
    call: { name: "Agent", input: { description: "Look around", prompt: script(...steps), run_in_background } },
  });
  const work = [{ say: "Let me look.", run: "sleep 0.3; touch seen; echo found it" }, "My report."];
  const notes = [
    'system: The subagent "Look around" said:\nLet me look.',
    expect.stringMatching(
      /^system: The subagent "Look around" called Bash with .*touch seen.*, which gave:\nfound it$/,
    ),
    'system: The subagent "Look around" said:\nMy report.',
  ];

  test("is recorded in system turns, and its tokens count for the run", async () => {
    const { house, session } = await startClaude({ permissions: "allow" });
    const events = await house.send(session, script(delegate(false, ...work), "My answer."));
    expect(spoken(events)).toEqual(["assistant: ", ...notes, "assistant: My answer."]);
    expect(valuesOf(events, "turn")[0].toolCalls).toMatchObject([{ output: expect.stringContaining("My report.") }]);
    expect(events.at(-1).value).toMatchObject({ turnCount: 2, tokens: { in: 400, out: 40 } });
  });

  test("in the background keeps the run open until Claude Code has its report", async () => {
    const { house, session } = await startClaude({ permissions: "allow" });
    const events = await house.send(session, script(delegate(true, ...work), "It is looking.", "My answer."));
    expect(answerOf(events)).toBe("My answer.");
    expect(spoken(events).filter((turn) => turn.startsWith("system"))).toEqual(notes);
    expect(events.at(-1).value).toMatchObject({ turnCount: 3, tokens: { in: 500, out: 50 } });
  });

  test("is stopped by cancel, with its unfinished call on record", async () => {
    const { house, session, cwd } = await startClaude({ permissions: "allow" });
    const stream = await house.stream(session, script(delegate(true, { run: "touch began; sleep 1000" }), "Wait."));
    await expect.poll(() => existsSync(join(cwd, "began"))).toBe(true);
    await house.call("POST", `${session}/cancel`);
    expect((await stream.all()).at(-1).value.error).toBe("cancelled");
    expect(spoken(stream.seen).join()).toContain("sleep 1000");
    expect(answerOf(await house.send(session, script("Next."), { queue: true }))).toBe("Next.");
  });
});
