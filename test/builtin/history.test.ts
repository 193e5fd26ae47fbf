import { describe, expect, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { script } from "../support/fake-model.ts";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";
import { callsOf, useAgent } from "./agent.ts";

const secret = "a-value-that-is-secret";
const agent = useAgent({ plain: {}, sized: { contextTokens: 10_000 } }, { DEPLOY_TOKEN: secret });
const sent = () => agent.model.requests.map(({ body }) => body.messages);
const notesOf = (events) => valuesOf(events, "turn").filter(({ role }) => role === "system");

function expectEachToExtendTheLast(requests) {
  for (const [at, messages] of requests.slice(1).entries()) {
    expect(JSON.stringify(messages.slice(0, requests[at].length))).toBe(JSON.stringify(requests[at]));
  }
}

test("each request extends the last, byte for byte: in a run, after a restart and in a fork", async () => {
  const { session, send } = await agent.open();
  const write = { name: "write", input: { content: secret, path: "file" } };
  const steps = [{ think: "Hm.", say: `It is ${secret}`, run: "echo $DEPLOY_TOKEN" }, { call: write }, "Done."];
  answerOf(await agent.house.send(session, `${secret} ${script(...steps)}`));
  answerOf(await send("Warm."));
  agent.house = await agent.house.restart("SIGKILL");
  answerOf(await send("Resumed."));
  const { value: fork } = await agent.house.call("POST", `${session}/fork`, {});
  expect(notesOf(await agent.house.send(`/sessions/${fork.id}`, script("Forked.")))).toEqual([]);

  expect(sent().map(({ length }) => length)).toEqual([2, 4, 6, 8, 10, 12]);
  expectEachToExtendTheLast(sent());
  expect(JSON.stringify(sent())).not.toContain(secret);
  expect(sent().at(-1).slice(2, 4)).toMatchObject([
    { reasoning_content: "Hm." },
    { content: "[secret:DEPLOY_TOKEN]\n" },
  ]);
});

test("a session that another house imports goes on as it does here", async () => {
  const { session, send } = await agent.open();
  await send({ think: "Hm.", call: { name: "edit", input: { edits: [{ replace: "b", find: "a" }], path: "file" } } });
  const bundle = await (await agent.house.request("POST", `${session}/export`)).arrayBuffer();
  const other = await startHouse({ gateways: { plain: builtinGateway(agent.model) } });
  expect((await other.call("POST", "/import", bundle, { "content-type": "application/gzip" })).status).toBe(201);
  for (const house of [agent.house, other]) answerOf(await house.send(session, "And now?"));
  const [here, there] = sent()
    .slice(-2)
    .map((messages) => JSON.stringify(messages.slice(1)));
  expect(there).toBe(here);
});

test("a run ends with max_turns after 25 responses, and the session goes on", async () => {
  const { send } = await agent.open({ file: "text" });
  const events = await send({ call: { name: "read", input: { path: "file" } }, forever: true });
  expect(events.at(-1).value).toMatchObject({ error: "max_turns" });
  expect(callsOf(events)).toHaveLength(25);
  expect(answerOf(await send("On."))).toBe("On.");
  expect(agent.house.log()).not.toContain("Warning");
});

test("the model never sees a half-finished answer, nor two user messages in a row", async () => {
  const { session, send } = await agent.open();
  const stream = await agent.house.stream(session, script({ say: "Half", hang: true }));
  await stream.until("delta");
  await agent.house.call("POST", `${session}/cancel`);
  answerOf(await send("Whole."));
  expect(
    sent()
      .at(-1)
      .map(({ role }) => role),
  ).toEqual(["system", "user"]);
});

describe("when the context fills", () => {
  const message = "This model's maximum context length is 9000 tokens.";
  const limitTo = (size) => {
    agent.model.respond = ({ body }) =>
      JSON.stringify(body.messages).length > size ? { fail: 400, message } : undefined;
  };
  const print = (letter, count) => ({ run: `head -c ${count} /dev/zero | tr '\\0' ${letter}` });
  const outputs = () =>
    agent.lastRequest().messages.flatMap(({ role, text }) => (role === "tool" ? text.slice(0, 8) : []));

  test("old tool output goes first, a system turn says so, and a restart changes nothing", async () => {
    limitTo(30_000);
    const { session, send } = await agent.open();
    const events = await send(print("a", 9000), print("b", 9000), print("c", 9000), print("d", 9000), "Done.");
    expect(answerOf(events)).toBe("Done.");
    expect(notesOf(events).map(({ content }) => content)).toEqual([
      "The model's context is full. Tool output is dropped before turn 4. The record keeps everything.",
    ]);
    expect(outputs()).toEqual(["[Dropped", "[Dropped", "[Dropped", "dddddddd"]);
    expect((await agent.house.turns(session))[1].toolCalls[0].output).toHaveLength(9000);

    agent.house = await agent.house.restart();
    expect(notesOf(await send("Resumed."))).toEqual([]);
    expectEachToExtendTheLast(sent().slice(-2));
  });

  test("one oversized result is dropped, and the conversation is kept", async () => {
    limitTo(20_000);
    const { send } = await agent.open();
    await send("Remember me.");
    expect(answerOf(await send(print("a", 40_000), "Done."))).toBe("Done.");
    expect(outputs()).toEqual(["[Dropped"]);
    expect(agent.lastRequest().messages[1].text).toBe("Remember me.");
  });

  test("a message that cannot fit is an error, and costs nothing of the conversation", async () => {
    limitTo(20_000);
    const { session, send } = await agent.open();
    await send("Remember me.");
    const events = await agent.house.send(session, "log ".repeat(10_000));
    expect(events.at(-1).value.message).toMatch(/do not fit.*9000 tokens/);
    expect(notesOf(events)).toEqual([]);
    expect(answerOf(await send("On."))).toBe("On.");
    expect(agent.lastRequest().messages[1].text).toBe("Remember me.");
  });

  test("with no tool output to drop, the oldest turns go", async () => {
    limitTo(8000);
    const { session } = await agent.open();
    for (let at = 0; at < 15; at++) answerOf(await agent.house.send(session, `Message ${at} ${"word ".repeat(150)}`));
    const { messages } = agent.lastRequest();
    expect(messages[0]).toMatchObject({ role: "user", text: expect.not.stringContaining("Message 0 ") });
    expect(messages.at(-3).text).toContain("Message 13 ");
  });

  test("contextTokens makes room before a server that never complains would cut", async () => {
    const { send } = await agent.open({}, "sized");
    const events = await send(print("a", 9000), { ...print("b", 3000), usage: { input: 7500 } }, "Done.");
    expect(notesOf(events)).toHaveLength(1);
    expect(outputs()).toEqual(["[Dropped", "bbbbbbbb"]);
  });
});
