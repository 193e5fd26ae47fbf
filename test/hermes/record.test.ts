// What the record holds of a real Hermes, where ACP alone would give less or something wrong.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { script, startFakeModel } from "../support/fake-model.ts";
import { hermesGateway, hermesProgram } from "../support/hermes.ts";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { watchOutside } from "../support/outside.ts";
import { survivors } from "../support/processes.ts";

describe.skipIf(!(await hermesProgram()))("Hermes", { timeout: 120_000 }, () => {
  const cwd = scratch();
  let model;
  let outside;
  let house;
  let session;
  beforeAll(async () => {
    model = await startFakeModel();
    outside = await watchOutside();
    const gateway = (config) =>
      hermesGateway(model, { cwd, permissions: "allow", spare: false, env: outside.env, ...config });
    const compacting = (in_place) =>
      gateway({ settings: { compression: { in_place, protect_first_n: 0, protect_last_n: 3 } } });
    const gateways = {
      hermes: await gateway(),
      retrying: await gateway({ settings: { agent: { api_max_retries: 2 } } }),
      limited: await gateway({ maxTurns: 2, mode: "accept_edits", permissions: "deny" }),
      moving: await gateway({
        env: { ...outside.env, DEEPSEEK_API_KEY: "dummy", DEEPSEEK_BASE_URL: `${model.url}/moved` },
      }),
      "in-place": await compacting(true),
      "in-a-child": await compacting(false),
    };
    house = await startHouse({ gateways });
    session = await house.open("hermes");
  });
  afterEach(() => {
    model.respond = undefined;
    expect(outside.asked).toEqual([]);
  });
  afterAll(() => model.close());

  const run = (...steps) => house.send(session, script(...steps));
  const callsOf = (events) => valuesOf(events, "turn").flatMap(({ toolCalls }) => toolCalls ?? []);
  const lastRequestText = () =>
    model.requests
      .at(-1)
      .messages.map(({ text }) => text)
      .join("\n");

  test("a call's input and output are whole", async () => {
    const command = `seq 3000 # ${"long ".repeat(100)}`;
    const input = { path: join(cwd, "笔记.txt"), content: "部署完成\n".repeat(2000) };
    const events = await run({ run: command }, { call: { name: "write_file", input } }, "Done.");
    const output = Array.from({ length: 3000 }, (_, index) => index + 1).join("\n");
    expect(callsOf(events)).toMatchObject([
      { tool: "terminal", input: { command }, output, exitCode: 0, isError: false },
      { tool: "write_file", input, output: expect.stringContaining("bytes_written"), isError: false },
    ]);
    expect(valuesOf(events, "tool").map(({ input }) => input)).toEqual([{ command }, input]);
    expect(readFileSync(input.path, "utf8")).toBe(input.content);
  });

  test("each response is a turn, and the tokens are this run's", async () => {
    const usage = { input: 500, output: 7, cached: 200 };
    const events = await run({ say: "Two.", run: ["echo one", "exit 3"], usage }, { run: "echo three" }, "Done.");
    expect(valuesOf(events, "turn")).toMatchObject([
      { content: "Two.", toolCalls: [{ output: "one" }, { exitCode: 3, isError: true }] },
      { content: "", toolCalls: [{ output: "three" }] },
      { content: "Done.", toolCalls: null },
    ]);
    expect(events.at(-1).value).toMatchObject({ tokens: { in: 700, out: 27 }, costUsd: null });
  });

  test("so it is with tools for which Hermes sends no result", async () => {
    const path = join(cwd, "plan.txt");
    const write = { name: "write_file", input: { path, content: "Plan" } };
    const read = { name: "read_file", input: { path } };
    const todo = { name: "todo", input: { todos: [{ id: "1", content: "Plan", status: "pending" }] } };
    const events = await run(
      { call: write },
      { call: [read, todo] },
      { call: todo },
      { say: "Again.", call: write },
      "Done.",
    );
    expect(valuesOf(events, "turn")).toMatchObject([
      { toolCalls: [{ tool: "write_file", isError: false }] },
      { toolCalls: [{ tool: "read_file", output: expect.stringContaining("Plan") }, { tool: "todo" }] },
      { toolCalls: [{ tool: "todo" }] },
      { content: "Again.", toolCalls: [{ tool: "write_file", isError: false }] },
      { content: "Done.", toolCalls: null },
    ]);
  });

  test("calls that Hermes rejects, and never announces, are recorded", async () => {
    const call = { name: "conjure", input: { what: "rabbit" } };
    const events = await run({ call }, { run: "echo real" }, { call }, "Done.");
    const rejected = {
      tool: "conjure",
      input: call.input,
      output: expect.stringContaining("does not exist"),
      isError: true,
    };
    expect(callsOf(events)).toMatchObject([rejected, { output: "real" }, rejected]);
    expect(answerOf(events)).toBe("Done.");
  });

  test("a failure's text is the error, and no turn", async () => {
    const events = await run({ fail: 400, message: "The teapot is empty" });
    expect(events).toMatchObject([
      { event: "run" },
      { event: "error", value: { message: expect.stringContaining("teapot") } },
    ]);
  });

  test("a failure after some text, of which Hermes sends no word, is an error with its cause", async () => {
    const events = await run({ say: "Looking.", run: "true" }, { fail: 401, message: "The key has expired" });
    expect(events.at(-1).value).toMatchObject({
      error: "adapter_error",
      message: expect.stringContaining("key has expired"),
    });
    expect(valuesOf(events, "turn")).toMatchObject([{ content: "Looking.", partial: false }]);
  });

  test.each([
    ["says nothing", { say: [] }, /empty/],
    ["keeps breaking off", { say: "half", drop: true }, /cut off/],
  ])("a model that %s has given no answer", async (_, step, message) => {
    model.respond = () => step;
    expect((await house.send(session, "hi")).at(-1).value.message).toMatch(message);
  });

  test("an answer given beside a last note to itself stands", async () => {
    const call = { name: "memory", input: { action: "add", target: "memory", content: "Likes tea." } };
    expect(answerOf(await run({ say: "Noted.", call }, { say: [] }))).toBe("Noted.");
  });

  test("after a cancel in the middle of a command, which leaves Hermes stuck, the session goes on", async () => {
    const stream = await house.stream(session, script({ run: "touch started; sleep 100" }));
    await expect.poll(() => existsSync(join(cwd, "started"))).toBe(true);
    await house.call("POST", `${session}/cancel`);
    expect((await stream.all()).at(-1).value.error).toBe("cancelled");
    expect(callsOf(stream.seen)).toMatchObject([{ input: { command: "touch started; sleep 100" } }]);
    expect(valuesOf(await run("Back."), "turn")).toMatchObject([{ content: "Back.", toolCalls: null }]);
  });

  test.each(["/reset", " //RESET now", "/queue later", "/Steer later", "/model other"])(
    "%j is refused, and nothing is forgotten",
    async (command) => {
      await run("Remember me.");
      expect((await house.send(session, command)).at(-1).value.error).toBe("invalid_request");
      await run("Still here.");
      expect(lastRequestText()).toContain("Remember me.");
    },
  );

  test("a command runs as a fork's first message, after the handover", async () => {
    await run("Remember me.");
    const { value: fork } = await house.call("POST", `${session}/fork`, {});
    const events = await house.send(`/sessions/${fork.id}`, "/version");
    expect(valuesOf(events, "turn").map(({ role }) => role)).toEqual(["system", "assistant", "assistant"]);
    expect(valuesOf(events, "turn").at(-1).content).toContain("0.19.0");
    expect(lastRequestText()).toContain("Remember me.");
  });

  test("its other commands answer, and a path is a message", async () => {
    expect(answerOf(await house.send(session, "/version"))).toContain("0.19.0");
    expect(answerOf(await house.send(session, "/compact"))).toContain("compressed");
    const events = await house.send(session, `/reset.sh is broken ${script({ run: "echo once" }, "Mended.")}`);
    expect(callsOf(events)).toMatchObject([{ output: "once" }]);
    expect(answerOf(events)).toBe("Mended.");
  });

  const delegate = (...steps) => ({ call: { name: "delegate_task", input: { goal: script(...steps) } } });

  test("a subagent's work is recorded and counted, and the run goes on with its report", async () => {
    const call = { name: "write_file", input: { path: join(cwd, "found.txt"), content: "gold" } };
    model.respond = ({ messages }) =>
      /reports.*Found gold/s.test(messages.at(-1).text) ? "It found gold." : undefined;
    const events = await run(delegate({ run: "sleep 1; echo dug" }, { call }, "Found gold."), "Waiting.");
    expect(valuesOf(events, "turn")).toMatchObject([
      { toolCalls: [{ tool: "delegate_task" }] },
      { content: "Waiting." },
      { role: "system", content: expect.stringMatching(/^A subagent called terminal .* gave:\ndug$/) },
      { role: "system", content: expect.stringContaining("write_file") },
      { role: "system", content: "A subagent said:\nFound gold." },
      { role: "assistant", content: "It found gold." },
    ]);
    expect(existsSync(call.input.path)).toBe(true);
    expect(events.at(-1).value.tokens).toEqual({ in: 600, out: 60 });
  });

  test("a cancel stops a subagent, and /compact in the next process records no call again", async () => {
    const stream = await house.stream(session, script(delegate({ run: "echo $$ > pid; sleep 1000" }), "Waiting."));
    await stream.until(({ event, value }) => event === "turn" && value.content === "Waiting.");
    const pid = () => existsSync(join(cwd, "pid")) && Number(readFileSync(join(cwd, "pid"), "utf8"));
    await expect.poll(pid).toBeTruthy();
    await house.call("POST", `${session}/cancel`);
    expect(valuesOf(await stream.all(), "turn").at(-1).content).toMatch(/sleep 1000.*did not finish/);
    await expect.poll(() => survivors([pid()])).toEqual([]);
    expect(valuesOf(await house.send(session, "/compact"), "turn")).toMatchObject([{ toolCalls: null }]);
  });

  test("a model's name does not move the conversation to another provider", async () => {
    const send = async (name) => house.send(await house.open("moving", { config: { model: name } }), script("Moved."));
    expect((await send("deepseek")).at(-1).value.message).toMatch(/to deepseek instead of custom.*write deepseek:/);
    expect(model.requests.filter(({ path }) => path.includes("moved"))).toEqual([]);
    expect(answerOf(await send("deepseek:deepseek-chat"))).toBe("Moved.");
    expect(model.requests.at(-1).path).toContain("moved");
    outside.asked.length = 0;
  });

  test("a retry shows its cause", async () => {
    const steps = [{ fail: 500, message: "The oven is on fire" }, "Saved."];
    model.respond = () => steps.shift();
    const events = await house.send(await house.open("retrying"), "hi");
    expect(valuesOf(events, "retry")).toMatchObject([
      { attempt: 1, message: expect.stringContaining("oven is on fire") },
    ]);
    expect(answerOf(events)).toBe("Saved.");
  });

  test("model, mode and maxTurns are honoured", async () => {
    const limited = await house.open("limited", { config: { model: "custom:other" } });
    const call = { name: "write_file", input: { path: join(cwd, "unasked.txt"), content: "" } };
    const events = await house.send(limited, script({ call }, { run: "sleep 0.2", forever: true }));
    expect(events.at(-1).value.error).toBe("max_turns");
    expect(valuesOf(events, "turn").slice(0, 2)).toMatchObject([{ partial: false }, { partial: false }]);
    expect(callsOf(events).length).toBeLessThan(20);
    expect(existsSync(call.input.path)).toBe(true);
    expect(answerOf(await house.send(limited, script("Again.")))).toBe("Again.");
    expect(model.requests.at(-1).model).toBe("other");
    // Whenever it is given a model, Hermes looks for that name in OpenRouter's catalogue. No setting stops it.
    expect(new Set(outside.asked.splice(0))).toEqual(new Set(["openrouter.ai:443"]));
  });

  test.each(["in-place", "in-a-child"])(
    "compaction %s records no call twice, and loses nothing at a restart",
    async (gateway) => {
      const words = ["a", "b", "c", "d", "e", "f"];
      // Hermes believes the model about how full the context is.
      const steps = words.map((word) => ({
        run: `seq -f ${word}%0200g 200`,
        usage: { input: word === "e" ? 900_000 : 100 },
      }));
      model.respond = ({ tools }) => (tools.length ? (steps.shift() ?? "Done.") : "A summary.");
      const compacted = await house.open(gateway);
      const events = await house.send(compacted, "Print the letters.");
      expect(callsOf(events).map(({ output }) => `${output[0]} ${output.length}`)).toEqual(
        words.map((word) => `${word} 40399`),
      );
      expect(valuesOf(events, "turn").slice(-2)).toMatchObject([
        { content: "Done." },
        { content: "Hermes compacted its context." },
      ]);
      expect(events.at(-1).value.tokens).toEqual({ in: 900_600, out: 70 });
      house = await house.restart();
      answerOf(await house.send(compacted, "And now?"));
      expect(lastRequestText()).toContain("Done.");
    },
  );
});
