// What real agents and a model's stream say, changed and played back. A run ends clearly, and its record is sound.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isClosing } from "@sumeru/core";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { claudeGateway } from "../support/claude-code.ts";
import chatCompletions from "../support/fake-model/wires/chat-completions.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { opencodeGateway } from "../support/opencode.ts";
import { patience, runs } from "./budget.ts";
import { jsonOf, mutated } from "./mutate.ts";
import { expectSoundHouse, expectSoundSession, rawFailure } from "./sound.ts";

const answer = "All is done.";
/** With a secret, masking reads all that an agent says. */
const env = { SOME_TOKEN: "a-secret-of-some-length" };

/** The lines that a real agent prints for one message with reasoning, tool calls and a permission request. */
async function recorded(gatewayOf, options) {
  const model = await startFakeModel();
  onTestFinished(() => model.close());
  const cwd = scratch();
  const agent = await gatewayOf(model, { ...options, cwd, permissions: "allow", spare: false });
  agent.config.command.unshift("sh", "-c", '"$@" | tee lines', "sh");
  const house = await startHouse({ gateways: { agent } });
  const work = script({ think: "Hm.", say: "Looking.", run: ["echo 找到了", "rm nothing"] }, answer);
  expect(answerOf(await house.send(await house.open("agent"), work))).toBe(answer);
  await house.stop();
  return readFileSync(join(cwd, "lines"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Each session gets changed samples, and then the sample itself, which it must still answer. */
async function fuzz(agent, sample, load, sessions) {
  const house = await startHouse({ gateways: { agent } }, { env });
  const send = async (session, frames) => {
    load(frames);
    const events = await house.send(session, "Go on.");
    const { event, value } = events.find(isClosing) ?? {};
    expect(event, "the run hung or had no end").toMatch(/done|error/);
    expect(event === "error" ? `${value.error}: ${value.message}` : "").not.toMatch(/^record_error/);
    // The engine's words may follow those that say whose output was wrong.
    expect(value.message?.split(":")[0] ?? "").not.toMatch(rawFailure);
    return events;
  };
  const property = fc.asyncProperty(fc.array(mutated(sample, 6), { minLength: 4, maxLength: 4 }), async (changed) => {
    const session = await house.open("agent");
    for (const frames of changed) await send(session, frames);
    await expect.poll(async () => answerOf(await send(session, sample))).toBe(answer);
    await expectSoundSession(house, session);
    await house.call("DELETE", session);
  });
  // The samples are too long to print. The seed gives them again.
  const { failed, seed, numRuns, errorInstance: cause } = await fc.check(property, runs(sessions));
  if (failed) throw new Error(`Session ${numRuns} of seed ${seed} failed:\n${house.log().slice(-1500)}`, { cause });
  await expectSoundHouse(house);
}

function fuzzProgram(adapter, sample) {
  const cwd = scratch();
  const command = [process.execPath, fileURLToPath(new URL("playback.js", import.meta.url))];
  const config = { command, cwd, permissions: "allow", spare: false, sendTimeoutMs: 30_000 };
  const load = (frames) => writeFileSync(join(cwd, "lines"), frames.map((frame) => `${jsonOf(frame)}\n`).join(""));
  return fuzz({ adapter, config }, sample, load, 6);
}

const renamed = (frames, from, to) => JSON.parse(JSON.stringify(frames).replaceAll(from, to));

test("Claude Code's lines", patience, async () => {
  const frames = (await recorded(claudeGateway)).filter(({ type }) => type !== "control_response");
  const { command_uuid } = frames.find(({ type }) => type === "command_lifecycle");
  await fuzzProgram("claude-code", renamed(frames, command_uuid, "<message>"));
});

test("an ACP agent's messages", patience, async () => {
  const frames = await recorded(opencodeGateway, { settings: { permission: { bash: { "rm *": "ask" } } } });
  const opened = frames.findIndex(({ result }) => result?.sessionId);
  frames.find(({ result }) => result?.stopReason).id = "<message>";
  await fuzzProgram("acp", renamed(frames.slice(opened + 1), frames[opened].result.sessionId, "<session>"));
});

test("a model's stream to the built-in agent", patience, async () => {
  const chunksOf = (text, calls) => {
    const reply = { id: "1", reasoning: "Hm.", calls, usage: { input: 100, output: 10, cached: 0 } };
    const { opening, piece, closing } = chatCompletions.stream(reply, {
      body: { stream_options: { include_usage: true } },
    });
    const details = piece("");
    details.data.choices[0].delta.reasoning_details = [{ type: "reasoning.text", index: 0, text: "Hm." }];
    return [...opening, details, details, piece(text), ...closing.slice(0, -1)].map(({ data: { choices, usage } }) => ({
      choices,
      usage,
    }));
  };
  const responses = [
    chunksOf("Looking.", [{ id: "call_1", name: "read", input: { path: "a" } }]),
    chunksOf(answer, []),
  ];
  let waiting = [];
  const model = createServer((request, response) => {
    const events = [waiting.shift() ?? responses[1]].flat().map((chunk) => `data: ${jsonOf(chunk)}\n\n`);
    request
      .resume()
      .on("end", () => response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join("")));
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => model.close().closeAllConnections());
  const config = { permissions: "deny", maxRetries: 0, sendTimeoutMs: 30_000 };
  const agent = builtinGateway({ url: `http://127.0.0.1:${model.address().port}` }, config);
  await fuzz(agent, responses, (changed) => (waiting = [...changed]), 25);
});
