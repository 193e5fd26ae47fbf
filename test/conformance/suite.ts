// What every adapter must do, seen from outside the built program.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { defaultUsage, script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { descendantsOf, killAgents, leaveProcess, survivors } from "../support/processes.ts";

/** The message for each step. An agent without a model gives its own. */
const scripted = {
  /** Answer with exactly this text. */
  say: (text) => script(text),
  /** Reason with the first text, then answer with the second. */
  think: (think, say) => script({ think, say }),
  /** Call one tool whose input and output hold this text, then answer. */
  tool: (text) => script({ say: "I will look.", run: `echo ${text}` }, "I have looked."),
  /** Call one tool that fails, then answer. */
  failingTool: () => script({ run: "ls no-such-file" }, "That failed."),
  /** Ask for permission to remove this folder, then answer. */
  permission: (folder) => script({ run: `rm -rf ${folder}` }, "That is settled."),
  /** Run this shell command, then answer. */
  shell: (run) => script({ run }, "It ran."),
  /** Say this text and never finish. */
  hang: (say) => script({ say, hang: true }),
  /** Fail with this cause. */
  fail: (message) => script({ fail: 400, message }),
};

/** What an agent is taken to support. A test that needs what it lacks is skipped, or checks less. */
const everything = {
  /** It talks to the fake model, so the model's requests show what it knows. */
  model: true,
  /** It is a process of its own. */
  process: true,
  /** Its tools really run. */
  shell: true,
  tools: true,
  /** It says that a command failed. */
  toolErrors: true,
  permission: true,
  /** It answers after a denial. One that gives up there has its run end as cancelled. */
  answersAfterDenial: true,
  streaming: true,
  reasoning: true,
  tokens: true,
  /** It goes on after a restart without a handover. */
  resume: true,
  /** It passes a 2 MB message on to its model. */
  largeMessage: true,
};

/**
 * Declares the suite for one agent.
 *   gateway({ model, home })    its entry in sumeru.yaml. It may first write the agent's settings into `home`.
 *   supports, messages          what differs from `everything` and `scripted`
 *   loseTranscripts({ home })   deletes the agent's own record of its conversations, if it keeps one
 *   timeoutMs                   a `sendTimeoutMs` in which it can surely start and answer
 *   skip                        true if its program is missing
 */
export function conformance(name, { gateway, loseTranscripts, timeoutMs = 5000, skip = false, ...given }) {
  const supports = { ...everything, ...given.supports };
  const messages = { ...scripted, ...given.messages };
  const testIf = (feature) => test.runIf(supports[feature]);
  let model = null;
  let house = null;

  /** A session in a folder of its own, which is closed after the test. */
  async function open(variant = "asking") {
    const cwd = scratch();
    const session = await house.open(variant, { config: { cwd } });
    model.requests.length = 0;
    onTestFinished(() => house.call("DELETE", session));
    return { session, cwd };
  }

  const expectAnswer = async (session, text, before = "") =>
    expect(answerOf(await house.send(session, before + messages.say(text)))).toBe(text);

  function expectModelSaw(text, role) {
    if (!supports.model) return;
    const seen = model.requests.flatMap((request) => request.messages).filter((message) => message.role === role);
    expect(seen.some((message) => message.text.includes(text))).toBe(true);
  }

  /** The session goes on, and the agent still knows that it said `earlier`. */
  async function expectResumed(session, earlier) {
    model.requests.length = 0;
    const events = await house.send(session, messages.say("Resumed."));
    expect(answerOf(events)).toBe("Resumed.");
    expect(valuesOf(events, "turn").map(({ role }) => role)).toEqual([
      ...(supports.resume ? [] : ["system"]),
      "assistant",
    ]);
    expectModelSaw(earlier, supports.resume ? "assistant" : "user");
  }

  /** A run that is in the middle of an answer. */
  async function hang(session) {
    const stream = await house.stream(session, messages.hang("Half a thought"));
    if (supports.streaming) await stream.until("delta");
    else if (supports.model) await expect.poll(() => model.requests.length).toBeGreaterThan(0);
    return stream;
  }

  /** A run that waits for permission to remove a folder. */
  async function ask(variant) {
    const { session, cwd } = await open(variant);
    const folder = join(cwd, "precious");
    mkdirSync(folder);
    const stream = await house.stream(session, messages.permission(folder));
    const { value: request } = await stream.until("permission");
    return {
      session,
      stream,
      request,
      decide: (decision) => house.call("POST", `${session}/permissions/${request.requestId}`, { decision }),
      expectRemoved: (removed) => supports.shell && expect(existsSync(folder)).toBe(!removed),
    };
  }

  const closingOf = async (stream) => {
    const { event, value } = (await stream.all()).at(-1);
    return { event, ...value };
  };
  const callsOf = (events) => valuesOf(events, "turn").flatMap(({ toolCalls }) => toolCalls ?? []);

  describe.skipIf(skip)(`${name} conforms`, { timeout: 120_000 }, () => {
    beforeAll(async () => {
      model = await startFakeModel();
      const home = scratch();
      const entry = await gateway({ model, home });
      const variant = (config) => ({ ...entry, config: { ...entry.config, ...config } });
      const gateways = {
        asking: variant({ permissions: "ask" }),
        allowing: variant({ permissions: "allow" }),
        impatient: variant({ permissions: "ask", permissionTimeoutMs: 200 }),
        hasty: variant({ sendTimeoutMs: timeoutMs }),
      };
      house = await startHouse({ gateways }, { home });
    }, 600_000);
    afterAll(() => model?.close());

    describe("text", () => {
      test("an answer is streamed and recorded, and the next message knows it", async () => {
        const { session } = await open();
        for (const text of ["The first answer.", "The second answer."]) {
          const events = await house.send(session, messages.say(text));
          expect(events[0]).toMatchObject({ event: "run", value: { origin: "message" } });
          expect(valuesOf(events, "turn")).toMatchObject([{ role: "assistant", content: text, partial: false }]);
          expect(events.at(-1)).toMatchObject({ event: "done", value: { turnCount: 1 } });
          if (supports.tokens && supports.model) {
            expect(events.at(-1).value.tokens).toEqual({ in: defaultUsage.input, out: defaultUsage.output });
          }
        }
        expect((await house.turns(session)).map(({ role }) => role)).toEqual([
          "user",
          "assistant",
          "user",
          "assistant",
        ]);
        expectModelSaw("The first answer.", "assistant");
      });

      test("Chinese, emoji and U+2028 arrive intact in both directions", async () => {
        await expectAnswer((await open()).session, "部署完成\u2028🚀 好", supports.model ? "请部署\u2028🚀 " : "");
        expectModelSaw("请部署\u2028🚀", "user");
      });

      test("a message that looks like a flag is text", async () => {
        const { session } = await open();
        expect(answerOf(await house.send(session, "--help me rename this"))).not.toBe("");
        expectModelSaw("--help me rename this", "user");
      });

      testIf("largeMessage")("a 2 MB message arrives whole", async () => {
        const { session } = await open();
        const content = `${"A long line of a long log file, like many.\n".repeat(48_000)}The end.`;
        expect(answerOf(await house.send(session, content))).not.toBe("");
        expect((await house.turns(session))[0].content === content).toBe(true);
        expectModelSaw(content, "user");
      });

      testIf("reasoning")("reasoning is kept apart from the answer", async () => {
        const events = await house.send((await open()).session, messages.think("Let me see.", "I see."));
        expect(valuesOf(events, "turn")).toMatchObject([
          { reasoning: expect.stringMatching(/^\W*Let me see\.$/), content: "I see." },
        ]);
      });
    });

    describe.runIf(supports.tools)("tools", () => {
      test("a call is announced, and recorded once with its input and output", async () => {
        const events = await house.send((await open("allowing")).session, messages.tool("forty-two"));
        const calls = callsOf(events);
        expect(calls).toMatchObject([{ output: expect.stringContaining("forty-two") }]);
        expect(calls[0].isError).not.toBe(true);
        expect(JSON.stringify(calls[0].input)).toContain("forty-two");
        expect(valuesOf(events, "tool")).toMatchObject([{ id: calls[0].id }]);
        expect(valuesOf(events, "turn").map(({ toolCalls }) => toolCalls?.length ?? 0)).toEqual([1, 0]);
        expect(answerOf(events)).not.toBe("");
        expectModelSaw("forty-two", "tool");
      });

      test("a tool that fails does not fail the run", async () => {
        const events = await house.send((await open("allowing")).session, messages.failingTool());
        expect(callsOf(events)).toMatchObject([
          { output: expect.stringMatching(/\S/), ...(supports.toolErrors && { isError: true }) },
        ]);
        expect(answerOf(events)).not.toBe("");
      });
    });

    describe.runIf(supports.permission)("permission", () => {
      test("allowed, the work is done", async () => {
        const { stream, request, decide, expectRemoved } = await ask();
        if (supports.shell) expect(JSON.stringify(request.input)).toContain("precious");
        expectRemoved(false);
        expect((await decide("allow")).status).toBe(204);
        expect(await closingOf(stream)).toMatchObject({ event: "done" });
        expect(valuesOf(stream.seen, "permission").at(-1)).toMatchObject({ decision: "allow" });
        expectRemoved(true);
      });

      test("denied, it is not, and the session goes on", async () => {
        const { session, stream, decide, expectRemoved } = await ask();
        await decide("deny");
        expect(await closingOf(stream)).toMatchObject(
          supports.answersAfterDenial ? { event: "done" } : { event: "error", error: "cancelled" },
        );
        expectRemoved(false);
        await expectAnswer(session, "Still here.");
      });

      test("unanswered, the run fails", async () => {
        const { session, stream, expectRemoved } = await ask("impatient");
        expect(await closingOf(stream)).toMatchObject({ event: "error", error: "permission_timeout" });
        await expectAnswer(session, "Still here.");
        expectRemoved(false);
      });

      test("cancelled while it is open, it is answered as cancelled", async () => {
        const { session, stream, expectRemoved } = await ask();
        await house.call("POST", `${session}/cancel`);
        expect(await closingOf(stream)).toMatchObject({ event: "error", error: "cancelled" });
        expect(valuesOf(stream.seen, "permission").at(-1)).toMatchObject({ decision: "cancelled" });
        await expectAnswer(session, "Still here.");
        expectRemoved(false);
      });
    });

    describe("a run that is cut short", () => {
      test("cancel keeps the partial turn, and the session goes on", async () => {
        const { session } = await open();
        const stream = await hang(session);
        expect((await house.call("POST", `${session}/cancel`)).status).toBe(204);
        expect(await closingOf(stream)).toMatchObject({ event: "error", error: "cancelled" });
        if (supports.streaming) {
          expect(valuesOf(stream.seen, "turn")).toMatchObject([
            { content: expect.stringMatching(/^Half/), partial: true },
          ]);
        }
        await expectAnswer(session, "Still here.");
      });

      test("a timeout suspends the session, and the next message continues it", async () => {
        const { session } = await open("hasty");
        await expectAnswer(session, "Before the timeout.");
        const stream = await house.stream(session, messages.hang("Half a thought"));
        expect(await closingOf(stream)).toMatchObject({ event: "suspend", nativeId: session.split("/").at(-1) });
        await expectResumed(session, "Before the timeout.");
      });

      test("a model's failure is an error with its cause, and never an answer", async () => {
        const { session } = await open();
        const stream = await house.stream(session, messages.fail("The teapot is empty"));
        const message = expect.stringContaining("The teapot is empty");
        expect(await closingOf(stream)).toMatchObject({ event: "error", error: "adapter_error", message });
        expect(valuesOf(stream.seen, "turn").filter(({ role, partial }) => role === "assistant" && !partial)).toEqual(
          [],
        );
        await expectAnswer(session, "Still here.");
      });

      testIf("process")("a crash is an error, and the next message works", async () => {
        const { session } = await open();
        await expectAnswer(session, "Before the crash.");
        model.requests.length = 0;
        const stream = await hang(session);
        await killAgents(house);
        expect(await closingOf(stream)).toMatchObject({ event: "error", error: "adapter_error" });
        await expectResumed(session, "Before the crash.");
      });
    });

    describe("a session outlives", () => {
      testIf("process")("its process", async () => {
        const { session } = await open();
        await expectAnswer(session, "Before the process went.");
        const family = descendantsOf(house.pid);
        await killAgents(house);
        await expect.poll(() => survivors(family)).toEqual([]);
        await expectResumed(session, "Before the process went.");
      });

      test.for(["SIGTERM", "SIGKILL"])("the server, after %s, and no process does", async (signal) => {
        const { session } = await open();
        await expectAnswer(session, "Before the restart.");
        const family = descendantsOf(house.pid);
        expect(family.length > 0).toBe(supports.process);
        house = await house.restart(signal);
        expect(survivors(family)).toEqual([]);
        await expectResumed(session, "Before the restart.");
        expect(await house.turns(session)).toHaveLength(supports.resume ? 4 : 5);
      });

      test.runIf(loseTranscripts)("the agent's own transcript, by a handover that a system turn tells of", async () => {
        const { session } = await open();
        await expectAnswer(session, "Before the loss.");
        house = await house.restart();
        await loseTranscripts({ home: house.home });
        model.requests.length = 0;
        await expectAnswer(session, "After the loss.");
        expectModelSaw("Before the loss.", "user");
        expect((await house.turns(session)).filter(({ role }) => role === "system")).toHaveLength(1);
      });
    });

    testIf("shell")("closing a session ends what its commands left running", async () => {
      const { session, cwd } = await open("allowing");
      writeFileSync(join(cwd, "leave.sh"), leaveProcess);
      answerOf(await house.send(session, messages.shell("sh leave.sh")));
      const left = Number(readFileSync(join(cwd, "left.pid"), "utf8"));
      await house.call("DELETE", session);
      await expect.poll(() => survivors([left])).toEqual([]);
    });
  });
}
