import { expect, test } from "vitest";
import { claudeProgram } from "../support/claude-code.ts";
import { script } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { spoken, startClaude, write } from "./setup.ts";

const errorOf = (events) => events.at(-1).event === "error" && events.at(-1).value.message;

test("a model that keeps failing shows its cause while Claude Code retries", async () => {
  const { house, session } = await startClaude();
  const stream = await house.stream(session, script({ fail: 429 }));
  expect((await stream.until("retry")).value).toMatchObject({
    message: expect.stringContaining("429 (rate limit)"),
    attempt: 1,
    delayMs: expect.any(Number),
  });
  await house.call("POST", `${session}/cancel`);
  expect((await stream.all()).at(-1).value.error).toBe("cancelled");
});

test("a result that says both success and is_error is an error", async () => {
  const { house, session } = await startClaude({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
  const events = await house.send(session, script({ fail: 500, message: "Out of tea" }));
  expect(errorOf(events)).toContain("500 Out of tea");
  expect(spoken(events)).toEqual([]);
  expect(errorOf(await house.send(session, script({ fail: 401 })))).toContain("claude auth login");
});

test("a response that breaks off is kept as partial, apart from the one that replaces it", async () => {
  const { house, session, model } = await startClaude();
  model.respond = () => (model.requests.length === 1 ? { say: "Half", drop: stream.until("delta") } : "Whole.");
  const stream = await house.follow(session);
  const events = await house.send(session, "Hello");
  await stream.close();
  expect(valuesOf(events, "turn")).toMatchObject([
    { content: "Half", partial: true },
    { content: "Whole.", partial: false },
  ]);
});

test("a model that cannot stream is heard all the same", async () => {
  const { house, session, model } = await startClaude();
  model.respond = ({ stream }) => (stream ? { fail: 404 } : undefined);
  const events = await house.send(session, script({ say: "Looking.", run: ["echo a", "echo b"] }, "Done."));
  expect(valuesOf(events, "turn")).toMatchObject([
    { content: "Looking.", toolCalls: [{ output: "a" }, { output: "b" }], tokens: { input: 100, output: 10 } },
    { content: "Done.", partial: false },
  ]);
});

test("an empty answer is an error", async () => {
  const { house, session } = await startClaude();
  expect(errorOf(await house.send(session, script({ forever: true })))).toContain("empty answer");
});

test("a message that a hook blocks is an error with the hook's reason", async () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo Not today >&2; exit 2" }] }] };
  const { house, session } = await startClaude({}, { home: write(scratch(), { ".claude/settings.json": { hooks } }) });
  expect(errorOf(await house.send(session, "Hello"))).toContain("Not today");
});

test("a call that a hook defers is no answer", async () => {
  const verdict = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "defer" } };
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: `echo '${JSON.stringify(verdict)}'` }] }] };
  const { house, session } = await startClaude({}, { home: write(scratch(), { ".claude/settings.json": { hooks } }) });
  expect(errorOf(await house.send(session, script({ run: "touch a" }, "Done.")))).toContain("A hook");
});

test("a missing login says how to log in", async () => {
  const { house, session } = await startClaude({ env: { ANTHROPIC_API_KEY: "" } });
  expect(errorOf(await house.send(session, "Hello"))).toMatch(/not logged in.*claude auth login/);
});

test("a missing program makes the gateway unavailable, and says how to install it", async () => {
  const gateways = { claude: { adapter: "claude-code" } };
  const house = await startHouse({ gateways }, { env: { PATH: scratch() } });
  expect(await house.get("/gateways/claude")).toMatchObject({
    status: "unavailable",
    reason: expect.stringContaining("npm install -g @anthropic-ai/claude-code"),
  });
});

test("a flag that Claude Code refuses is an error in its own words", async () => {
  const { house, session } = await startClaude({ command: [await claudeProgram(), "--no-such-flag"] });
  expect(errorOf(await house.send(session, "Hello"))).toMatch(/exited with code 1: .*--no-such-flag/);
});

test("lines that are not frames do no harm", async () => {
  const noisy = 'printf "Welcome!\\nnull\\n7\\n{\\n{}\\n"; exec "$@"';
  const { house, session } = await startClaude({ command: ["sh", "-c", noisy, "sh", await claudeProgram()] });
  expect(answerOf(await house.send(session, script("Heard.")))).toBe("Heard.");
});

test("a house started from inside Claude Code starts sessions of their own, which resume", async () => {
  const env = { CLAUDECODE: "1", CLAUDE_CODE_CHILD_SESSION: "1", CLAUDE_CODE_ENTRYPOINT: "outer", CLAUDE_PID: "1" };
  const { house, session, model } = await startClaude({}, { env });
  await house.send(session, script("First."));
  const restarted = await house.restart();
  expect(spoken(await restarted.send(session, script("Second.")))).toEqual(["assistant: Second."]);
  expect(model.requests[0].headers["user-agent"]).not.toContain("outer");
});
