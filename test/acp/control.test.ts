import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ask, call, gateway, hello, steps, stop, update } from "../support/acp-script.ts";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";

const allKinds = ["allow_always", "reject_always", "allow_once", "reject_once"];
const receivedBy = async (house, session) => JSON.parse(answerOf(await house.send(session, steps({ report: true }))));

describe("permissions", () => {
  let house;
  beforeAll(async () => {
    const gateways = ["ask", "allow", "deny"].map((permissions) => [permissions, gateway({}, { permissions })]);
    house = await startHouse({ gateways: Object.fromEntries(gateways) });
  });
  const run = async (name, ...list) => house.send(await house.open(name), steps(...list));

  test.each([
    ["allow", allKinds, { outcome: "selected", optionId: "allow_once" }],
    ["deny", allKinds, { outcome: "selected", optionId: "reject_once" }],
    ["allow", allKinds.slice(0, 2), { outcome: "cancelled" }],
    ["deny", allKinds.slice(0, 2), { outcome: "cancelled" }],
  ])("%s among %j settles no later request", async (policy, kinds, outcome) => {
    expect(JSON.parse(answerOf(await run(policy, ask(kinds))))).toEqual(outcome);
  });

  test("a request that names only a call's id shows that call", async () => {
    const started = call("1", { status: "pending", name: "shell", rawInput: { command: "rm y" } });
    const events = await run("allow", started, ask(allKinds, { toolCallId: "1" }));
    expect(valuesOf(events, "permission")[0]).toMatchObject({ tool: "shell", input: { command: "rm y" } });
  });

  test("an agent that gives up at a denial has not answered", async () => {
    const events = await run("deny", { say: "I will remove it" }, { ...ask(allKinds), quiet: true });
    expect(events.at(-1).value).toMatchObject({ error: "cancelled", message: expect.stringContaining("denied") });
  });

  test("a cancel answers the open request as cancelled", async () => {
    const session = await house.open("ask");
    const stream = await house.stream(session, steps(ask(allKinds), stop("cancelled")));
    await stream.until("permission");
    await house.call("POST", `${session}/cancel`);
    expect((await stream.all()).at(-1).value.error).toBe("cancelled");
    const received = await receivedBy(house, session);
    expect(received.map(({ method }) => method)).toContain("session/cancel");
    expect(received.find(({ id }) => id === "question").result).toEqual({ outcome: { outcome: "cancelled" } });
  });

  test("a request for the house's files is refused, and the run goes on", async () => {
    const events = await run("allow", { request: { method: "fs/read_text_file", params: { path: "notes.txt" } } });
    expect(JSON.parse(answerOf(events)).code).toBe(-32601);
  });
});

describe("after a restart", () => {
  const loading = hello({ agentCapabilities: { loadSession: true } });
  const agents = {
    resumes: hello({ agentCapabilities: { loadSession: true, sessionCapabilities: { resume: {} } } }),
    loads: loading,
    "replays-late": { ...loading, lateReplay: true },
    "has-lost-it": loading,
    forgets: {},
  };
  const spent = (amount) => update("usage_update", { used: 1, size: 9, cost: { amount, currency: "USD" } });
  const sessions = {};
  let house;
  beforeAll(async () => {
    house = await startHouse({
      gateways: Object.fromEntries(Object.entries(agents).map(([name, agent]) => [name, gateway(agent)])),
    });
    for (const name of Object.keys(agents)) {
      const cwd = scratch();
      sessions[name] = await house.open(name, { config: { cwd } });
      await house.send(sessions[name], steps({ say: "the first answer" }, spent(1)));
      if (name === "has-lost-it") rmSync(join(cwd, "conversation.jsonl"));
    }
    house = await house.restart();
  });

  test.each([
    ["resumes", "session/resume"],
    ["loads", "session/load"],
    ["replays-late", "session/load"],
  ])("an agent that %s has nothing recorded twice", async (name, method) => {
    const events = await house.send(sessions[name], steps({ report: true }, spent(1.5)));
    expect(JSON.parse(answerOf(events)).map(({ method }) => method)).toEqual(["initialize", method, "session/prompt"]);
    expect(events.at(-1).value.costUsd).toBe(0.5);
    expect((await house.turns(sessions[name])).map(({ role }) => role)).toEqual([
      "user",
      "assistant",
      "user",
      "assistant",
    ]);
  });

  test.each(["has-lost-it", "forgets"])("an agent that %s is handed the conversation", async (name) => {
    const received = await receivedBy(house, sessions[name]);
    expect(received.at(-1).params.prompt[0].text).toContain("the first answer");
    expect((await house.turns(sessions[name])).map(({ role }) => role)).toContain("system");
  });
});

describe("model, mode and login", () => {
  const opens = (fields, answers) => ({
    answers: { "session/new": { result: { sessionId: "only", ...fields } }, ...answers },
  });
  const options = [{ group: "g", name: "G", options: ["a", "b"].map((value) => ({ value, name: value })) }];
  const configOptions = [{ id: "llm", name: "LLM", category: "model", type: "select", currentValue: "a", options }];
  const models = { currentModelId: "a", availableModels: [{ modelId: "a" }] };
  const modes = { currentModeId: "ask", availableModes: [{ id: "ask" }, { id: "edit" }] };
  const locked = hello(
    { authMethods: [{ id: "key", name: "An API key" }] },
    { "session/new": { error: { code: -32000, message: "Authentication required" } } },
  );
  const refusal = { "session/set_config_option": { error: { code: -32602, message: "Unknown model" } } };
  async function start(agent, config) {
    const house = await startHouse({ gateways: { acp: gateway(agent, config) } });
    return [house, await house.open("acp")];
  }

  test.each([
    [{ model: "b" }, opens({ configOptions }), "session/set_config_option", { configId: "llm", value: "b" }],
    [{ model: "b" }, opens({ models }), "session/set_model", { modelId: "b" }],
    [{ mode: "edit" }, opens({ modes }), "session/set_mode", { modeId: "edit" }],
    [{ authMethod: "key" }, locked, "authenticate", { methodId: "key" }],
  ])("%j is set", async (config, agent, method, params) => {
    expect((await receivedBy(...(await start(agent, config))))[2]).toMatchObject({ method, params });
  });

  test.each([
    [{ model: "c" }, opens({ configOptions }, refusal), /model "c".*Unknown model.*a, b/s],
    [{ model: "c" }, opens(), /no choice of model/],
    [{ mode: "yolo" }, opens({ modes }), /mode "yolo".*ask, edit/],
    [{}, locked, /needs a login.*key \(An API key\)/s],
  ])("%j gives a clear error where it cannot be had", async (config, agent, message) => {
    const [house, session] = await start(agent, config);
    expect((await house.send(session, "hi")).at(-1).value.message).toMatch(message);
  });
});
