// What docs/agents.md says of each real agent, beyond the conformance suite.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { codexGateway } from "../support/codex.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { geminiGateway } from "../support/gemini.ts";
import { startHouse, valuesOf } from "../support/house.ts";
import { opencodeGateway } from "../support/opencode.ts";
import { watchOutside } from "../support/outside.ts";

let model;
let outside;
let house;
beforeAll(async () => {
  model = await startFakeModel();
  outside = await watchOutside();
  const config = { permissions: "allow", env: outside.env };
  const settings = { permission: { bash: { "rm *": "ask" } } };
  const withKey = await codexGateway(model, {
    authMethod: "openai-api-key",
    env: { ...outside.env, OPENAI_API_KEY: "dummy" },
  });
  withKey.config.command.push("-c", 'model_provider="openai"', "-c", `openai_base_url="${model.url}/v1"`);
  const gateways = {
    opencode: await opencodeGateway(model, config),
    gemini: await geminiGateway(model, config),
    codex: await codexGateway(model, config),
    "opencode-denying": await opencodeGateway(model, { ...config, permissions: "deny", settings }),
    "gemini-without-key": await geminiGateway(model, { env: { ...outside.env, GEMINI_API_KEY: "" } }),
    "codex-with-key": withKey,
  };
  house = await startHouse({ gateways });
}, 600_000);
afterEach(() => expect(outside.asked).toEqual([]));
afterAll(() => model?.close());

async function runOnce(gateway, message, config) {
  const session = await house.open(gateway, { config });
  const events = await house.send(session, message);
  await house.call("DELETE", session);
  return events;
}

test.each([
  ["opencode", "fake/other", "bash", 3, { tokens: null, costUsd: expect.closeTo(0.00036, 8) }],
  ["gemini", "gemini-2.5-pro", "run_shell_command", null, { tokens: { in: 300, out: 30 }, costUsd: null }],
  ["codex", "gpt-5.5", "execute", 3, { tokens: null, costUsd: null }],
])("%s takes the model %s, and has a turn for each response", async (gateway, chosen, tool, exitCode, summary) => {
  const message = script({ say: "Two.", run: ["echo one", "echo two; exit 3"] }, { run: "echo three" }, "Done.");
  const events = await runOnce(gateway, message, { model: chosen });
  const printed = (text, fields) => ({ tool, output: expect.stringMatching(`^${text}\n?$`), ...fields });
  const turns = valuesOf(events, "turn");
  turns[0].toolCalls.sort((a, b) => a.output.localeCompare(b.output));
  expect(turns).toMatchObject([
    { content: "Two.", toolCalls: [printed("one"), printed("two", { exitCode })] },
    { content: "", toolCalls: [printed("three")] },
    { content: "Done.", toolCalls: null },
  ]);
  expect(events.at(-1).value).toMatchObject(summary);
  expect(model.requests.at(-1).model).toBe(chosen.replace("fake/", ""));
});

test("opencode gives up at a denial, which is no answer", async () => {
  const events = await runOnce("opencode-denying", script({ run: "rm -rf old" }, "Never said."));
  expect(events.at(-1).value).toMatchObject({ error: "cancelled", message: expect.stringContaining("denied") });
});

test("Gemini CLI without a key asks for a login", async () => {
  expect((await runOnce("gemini-without-key", "hi")).at(-1).value.message).toMatch(/needs a login.*API key/);
});

test("Codex logs in with a key from its environment, and its warnings are no part of the answer", async () => {
  const events = await runOnce("codex-with-key", script("In."), { model: "unheard-of" });
  expect(valuesOf(events, "turn")).toMatchObject([
    { role: "system", content: expect.stringMatching(/^Model metadata/) },
    { role: "system", content: expect.stringMatching(/^Falling back/) },
    { role: "assistant", content: "In." },
  ]);
  expect(model.requests.at(-1).headers.authorization).toBe("Bearer dummy");
});
