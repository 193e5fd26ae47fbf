import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { config, contents, fact, folder, memoryOf, question } from "./setup.ts";

const secret = "sk-0123456789abcdef";
let house;
beforeAll(async () => {
  house = await startHouse(config, { env: { DEPLOY_KEY: secret } });
});
const turnsOf = ({ id }) => house.turns(`/sessions/${id}`);
const at = (second) => new Date(Date.UTC(2025, 4, 8, 12, 0, second)).toISOString();

test("a captured conversation is a closed session that can be recalled, searched, exported and verified", async () => {
  const project = folder();
  const memory = memoryOf(house, project);
  const messages = [
    { role: "user", content: fact, timestamp: "2025-05-08T20:00:00+08:00" },
    {
      role: "assistant",
      content: "",
      timestamp: Date.parse(at(2)),
      toolCalls: [{ tool: "Bash", output: "pg_isready" }],
    },
    { role: "assistant", content: "It answers.", timestamp: Date.parse(at(3)) / 1000 },
  ];
  const session = await memory.capture("one", messages, { agent: "claude-code" });
  expect(session).toMatchObject({ gateway: "claude-code", status: "closed", turns: 3, config: { cwd: project } });
  expect(session).toMatchObject({ createdAt: at(0), lastActiveAt: at(3), title: fact });
  expect((await turnsOf(session))[1].toolCalls).toMatchObject([{ tool: "Bash", input: null, exitCode: null }]);
  expect((await memory.recall(question))[0]).toMatchObject({
    sessionId: session.id,
    index: 0,
    content: fact,
    timestamp: at(0),
    score: expect.any(Number),
  });
  expect(await memory.search("pg_isready")).toMatchObject([{ sessionId: session.id, index: 1 }]);
  const bundle = await (await house.request("POST", `/sessions/${session.id}/export`)).arrayBuffer();
  expect((await house.call("POST", "/import", Buffer.from(bundle))).value.turns).toBe(3);
  expect((await house.call("POST", "/verify")).value.faults).toEqual([]);
});

test("sent whole, in pieces or overlapping, each message is recorded once and in order", async () => {
  const messages = Array.from({ length: 12 }, (_, n) => ({ role: "user", content: `ok ${n % 3}`, timestamp: at(n) }));
  const memory = memoryOf(house, "pieces");
  let conversation = 0;
  const steps = fc.array(fc.record({ back: fc.nat(12), ahead: fc.integer({ min: 1, max: 6 }) }), { maxLength: 5 });
  const property = fc.asyncProperty(steps, async (windows) => {
    const id = `${conversation++}`;
    let end = 0;
    for (const { back, ahead } of windows) {
      const start = Math.min(11, Math.max(0, end - back));
      end = Math.min(12, end + ahead);
      await memory.capture(id, messages.slice(start, end));
    }
    expect(await turnsOf(await memory.capture(id, messages))).toMatchObject(messages);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("messages without times may repeat each other, and requests may come at once", async () => {
  const memory = memoryOf(house, "timeless");
  const said = ["yes", "done", "yes", "done"];
  await memory.capture("one", said.slice(0, 2));
  const sessions = await Promise.all([1, 2, 3].map(() => memory.capture("one", said)));
  expect(contents(await turnsOf(sessions[0]))).toEqual(said);
  expect((await memoryOf(house, "another").capture("one", said)).id).not.toBe(sessions[0].id);
});

test("secrets are masked, and recalled text is dropped", async () => {
  const memory = memoryOf(house, "masked");
  await memory.add(fact);
  const session = await memory.capture("one", [
    `${await memory.block(question)}\n\n${question}`,
    { role: "assistant", content: `Use ${secret}`, toolCalls: [{ tool: "Bash", input: { command: secret } }] },
  ]);
  expect(await turnsOf(session)).toMatchObject([
    { content: question },
    { content: "Use [secret:DEPLOY_KEY]", toolCalls: [{ input: { command: "[secret:DEPLOY_KEY]" } }] },
  ]);
});

test("a purged conversation is not recalled, leaves no text, and cannot be captured again", async () => {
  const memory = memoryOf(house, "purged");
  const said = ["The vault phrase is quetzalcoatl", "Understood."];
  const { id } = await memory.capture("one", said);
  await memory.add("The vault is in the basement");
  expect(await memory.recall("quetzalcoatl")).not.toEqual([]);
  await house.call("DELETE", `/sessions/${id}?purge=true`);

  await expect(memory.capture("one", [...said, "And more"])).rejects.toThrow(/404.*was purged/);
  expect(contents(await memory.recall("vault quetzalcoatl"))).toEqual(["The vault is in the basement"]);
  expect((await memory.list()).total).toBe(1);
  for (const file of readdirSync(house.dataDir).filter((name) => name.includes(".db"))) {
    expect(readFileSync(join(house.dataDir, file)).includes("quetzal"), file).toBe(false);
  }
});

test("a capture that is too large is told how to go on", async () => {
  await expect(memoryOf(house, "bad").capture("one", ["x".repeat(9e6)])).rejects.toThrow(/413.*in pieces/);
});

test.each([
  [{ messages: [] }, /messages/],
  [{ messages: [{ role: "tool", content: "x" }] }, /messages.0.role/],
  [{ messages: [{ role: "user", content: "x", timestamp: "last week" }] }, /messages.0.timestamp: expected an ISO/],
  [{ messages: [{ role: "user", content: "x", timestamp: 1e17 }] }, /between 1970 and 2100/],
  [{ project: "./app", messages: [{ role: "user", content: "x" }] }, /relative/],
])("a bad capture names its fault: %j", async (body, fault) => {
  const { status, value } = await memoryOf(house, "bad").post("/memory/capture", { conversation: "one", ...body });
  expect([status, value.message]).toEqual([400, expect.stringMatching(fault)]);
});
