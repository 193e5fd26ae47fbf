import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { config, contents, fact, memoryOf, question } from "./setup.ts";

let house;
beforeAll(async () => {
  house = await startHouse(config);
});
const dated = (content, timestamp) => ({ role: "user", content, timestamp });

test.each([
  ["修复登录后重定向到redis和db的问题", ["登录", "重定向", "redis", "db", "登录之后为什么会重定向？"]],
  ["我家的猫叫团子", ["猫", "团子是谁", "我的猫叫什么名字"]],
  ["デプロイは毎週火曜日に行います", ["デプロイはいつですか"]],
  ["We bought two monitors for the interns", ["What did we buy?", "monitor"]],
  ["Call getUserName in app.config.ts, not the C++ one", ["user name", "getUserName", "app.config.ts", "C++"]],
  ["Die Größe des Cafés", ["grosse", "CAFÉS"]],
])("%s is found", async (content, queries) => {
  const memory = memoryOf(house, "languages");
  await memory.add(content);
  for (const q of queries) expect((await memory.recall(q))[0]?.content, q).toBe(content);
});

test("signs and stop words are text, never an error", async () => {
  const memory = memoryOf(house, "signs");
  await memory.add(fact);
  for (const q of ['"abc', "a:b", "NOT", "*", "\u0000", "what is it?", "13月40日"])
    expect(await memory.recall(q), q).toEqual([]);
});

test("an answer is found by its question's words, and a turn by its date", async () => {
  const memory = memoryOf(house, "context");
  await memory.capture("one", ["Which queue should the importer use?", "RabbitMQ, without doubt."]);
  expect(await memory.block("Remind me of the importer's queue")).toContain("RabbitMQ");
  for (const month of ["03", "05", "07"])
    await memory.capture(month, [dated(`Shipped build ${month}x`, `2024-${month}-08`)]);
  for (const q of ["What shipped in May 2024?", "shipped 2024-05-08", "5月8日 shipped", "shipped on 8 May"]) {
    expect((await memory.recall(q))[0].content, q).toBe("Shipped build 05x");
  }
});

test("a follow-up is read with the messages before it, and a change of subject is not", async () => {
  const memory = memoryOf(house, "follow-up");
  await memory.add(fact);
  await memory.capture("now", ["Let us look at the staging database", "Sure."]);
  expect(await memory.block("What do you know about it?")).toBe("");
  expect(await memory.block("What do you know about it?", { conversation: "now" })).toContain(fact);
  expect(await memory.block("Write a haiku about autumn", { conversation: "now" })).toBe("");
});

test("a block has five memories at most, newest first, within 12,000 characters, each cut to its matching part", async () => {
  const memory = memoryOf(house, "long");
  const filler = "lorem ipsum\n".repeat(2000);
  for (const day of [3, 1, 7, 5, 2, 6, 4])
    await memory.capture(`${day}`, [dated(`${filler}${fact} (${day}) ${filler}`, `2025-01-0${day}`)]);
  const block = await memory.block(question);
  const days = block.match(/(?<=^\[)2025-01-0\d/gm);
  expect(days).toHaveLength(5);
  expect(days).toEqual(days.toSorted().reverse());
  expect(block.split(fact)).toHaveLength(6);
  expect(block.length).toBeLessThanOrEqual(12_000);
});

test("the list is paged newest first, and can keep to notes", async () => {
  const memory = memoryOf(house, "list");
  await memory.add("A note");
  await memory.capture("old", [dated("First", "2020-01-01"), dated("Second", "2020-01-02")]);
  expect(await memory.list({ offset: 1, limit: 1 })).toMatchObject({ total: 3, results: [{ content: "Second" }] });
  expect(await memory.list({ notes: true })).toMatchObject({ total: 1, results: [{ content: "A note" }] });
  expect(await house.get("/memory/projects")).toContainEqual(expect.objectContaining({ project: "list", sessions: 2 }));
});

test("a project of several segments, built in steps, finds its first and last turns and loses only the purged", async () => {
  const memory = memoryOf(house, "large");
  const sessions = [];
  for (const part of [0, 1, 2]) {
    const messages = Array.from({ length: 3000 }, (_, n) => ({
      role: "assistant",
      content: `common ${part * 3000 + n + 1000}`,
    }));
    sessions.push(await memory.capture(`${part}`, messages));
    await memory.list();
  }
  await house.call("DELETE", `/sessions/${sessions[1].id}?purge=true`);
  for (const n of [1000, 9191, 9192, 9999]) expect((await memory.recall(`common ${n}`))[0].content).toBe(`common ${n}`);
  expect(await memory.recall("5000")).toEqual([]);
  expect((await memory.list()).total).toBe(6000);
}, 120_000);

test("a damaged index is rebuilt unasked", async () => {
  const first = await startHouse(config);
  await memoryOf(first, "app").add(fact);
  await memoryOf(first, "app").list();
  await first.stop();
  writeFileSync(join(first.dataDir, "recall.db"), "rubbish ".repeat(1000));
  expect(contents(await memoryOf(await first.restart(), "app").recall(question))).toEqual([fact]);
});

test("an index that is cut short while in use does not end the house", async () => {
  const house = await startHouse(config);
  const memory = memoryOf(house, "app");
  await memory.add(fact);
  await memory.capture(
    "long",
    Array.from({ length: 300 }, (_, at) => `Step ${at} has the code x${at}y`),
  );
  // Forgetting moves the index out of its write-ahead log.
  await memory.forget([(await memory.recall("x7y"))[0].id]);
  await memory.recall("x8y");
  truncateSync(join(house.dataDir, "recall.db"), 8192);
  expect(contents(await memory.recall(question))).toContain(fact);
});
