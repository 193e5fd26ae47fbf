import { createWriteStream, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { migrations } from "../src/database/migrations.ts";
import { ownRecord } from "../src/database/open.ts";
import { openStore } from "../src/index.ts";
import {
  call,
  exchange,
  exported,
  filesHolding,
  find,
  idsOf,
  imported,
  logOf,
  newSession,
  newStore,
  said,
} from "./stores.ts";

function tamper(store, file, sql) {
  const db = new Database(join(store.dataDir, file)).unsafeMode();
  db.exec(sql);
  db.close();
}

test("purging interleaved sessions one by one leaves no byte of each, and the rest whole", async () => {
  const store = await newStore();
  const ids = await Promise.all(Array.from({ length: 8 }, () => newSession(store)));
  const marks = ids.map((_, n) => [`zq${"abcdefgh"[n]}wombat`, "甲乙丙丁戊己庚辛"[n].repeat(2)]);
  const sizes = fc.sample(fc.tuple(fc.nat(7), fc.oneof(fc.nat(20), fc.nat(900))), { seed: 1, numRuns: 400 });
  for (const [step, [n, size]] of sizes.entries()) {
    const text = Array.from({ length: size + 1 }, (_, word) => `${marks[n][0]}${word} ${marks[n][1]}`).join(" ");
    await exchange(store, ids[n], text.slice(0, 200), "ok", { toolCalls: [call("Bash", text.slice(0, 300), text)] });
    if (step % 10 === 0) await find(store, "ok");
  }
  await find(store, "ok");
  for (const [n, id] of ids.entries()) {
    expect(filesHolding(store.dataDir, ...marks[n]).join()).toMatch(/record.*search|search.*record/);
    expect(await store.purgeSession(id)).toEqual([]);
    expect(filesHolding(store.dataDir, marks[n][0].slice(2), marks[n][1], id)).toEqual([]);
    expect((await find(store, "ok")).total).toBe(7 - n);
    if (n === 3) expect(await store.verify()).toMatchObject({ faults: [], sessions: 4 });
  }
  expect([store.session(ids[0]), store.openSessionCount("demo"), await store.purgeSession(ids[0])]).toEqual([
    null,
    0,
    [],
  ]);
});

test("a fork keeps the turns that it shares, until it is purged too", async () => {
  const store = await newStore();
  const id = await said(store, "shared-aardvark");
  const [, { value: own }] = await exchange(store, id, "own-binturong");
  const fork = await store.forkSession(id, 1, { gateway: "demo", config: {} });
  expect(await idsOf(store, "aardvark")).toHaveLength(2);
  expect(await store.purgeSession(id)).toEqual([fork.id]);
  expect([filesHolding(store.dataDir, "binturong"), store.node(own.hash)]).toEqual([[], null]);
  expect(await idsOf(store, "aardvark")).toEqual([fork.id]);
  expect(logOf(store, fork.id).map(({ event }) => event)).toEqual(["run", "turn", "turn", "done"]);
  await store.purgeSession(fork.id);
  expect(filesHolding(store.dataDir, "aardvark")).toEqual([]);
});

test("a purged session can be imported again", async () => {
  const store = await newStore();
  const id = await said(store, "phoenix");
  const bundle = await exported(store, id);
  await store.purgeSession(id);
  await imported(store, bundle);
  expect(await idsOf(store, "phoenix")).toEqual([id]);
});

test("a purge that a crash cut short is finished by the next start", async () => {
  const store = await newStore();
  await said(store, "capybara");
  await find(store, "capybara");
  await store.close();
  tamper(
    store,
    "record.db",
    "UPDATE sessions SET id = NULL, last_event = 0, turns = 0; INSERT INTO unsettled VALUES (1)",
  );
  await newStore(store.dataDir);
  await expect.poll(() => filesHolding(store.dataDir, "capybara")).toEqual([]);
});

test.each([
  ["record.db", "UPDATE payloads SET json = replace(json, 'hello', 'jello')", /node \w+ does not match its hash/],
  ["record.db", "DELETE FROM events WHERE id = 2", /event 2 is missing/],
  ["record.db", "DELETE FROM events WHERE id = 4", /event 4 is missing/],
  ["record.db", "DELETE FROM runs", /run of event 1 is not listed/],
  ["record.db", "UPDATE sessions SET turns = 5", /claims 5/],
  ["search.db", "DELETE FROM turns WHERE turn = 0", /reindex.*1 turns are not indexed/],
  ["search.db", "UPDATE shard_2_data SET block = zeroblob(length(block)) WHERE id > 10", /reindex/],
])("verify notices in %s: %s", async (file, sql, fault) => {
  const store = await newStore();
  await said(store, "hello");
  expect(await store.verify()).toEqual({ ok: true, sessions: 1, events: 4, nodes: 2, faults: [] });
  tamper(store, file, sql);
  expect(await store.verify()).toMatchObject({
    ok: false,
    faults: expect.arrayContaining([expect.stringMatching(fault)]),
  });
});

test("reindex mends the index, while writes and searches go on", async () => {
  const store = await newStore();
  const id = await said(store, "hello");
  await find(store, "hello");
  tamper(store, "search.db", "DELETE FROM turns");
  expect(await idsOf(store, "hello")).toEqual([]);
  const [{ turns }, other] = await Promise.all([store.reindex(), said(store, "meanwhile"), find(store, "hello")]);
  expect(turns).toBeGreaterThanOrEqual(2);
  expect([await idsOf(store, "hello"), await idsOf(store, "meanwhile")]).toEqual([[id], [other]]);
  expect((await store.verify()).faults).toEqual([]);
});

test("an index that is garbage, or of another record, is rebuilt unasked", async () => {
  const [store, other] = [await newStore(), await newStore()];
  const id = await said(store, "hello");
  await said(other, "stranger");
  await find(other, "stranger");
  await Promise.all([store.close(), other.close()]);
  for (const bytes of ["garbage".repeat(999), readFileSync(join(other.dataDir, "search.db"))]) {
    writeFileSync(join(store.dataDir, "search.db"), bytes);
    const again = await newStore(store.dataDir);
    expect([await idsOf(again, "hello"), await idsOf(again, "stranger")]).toEqual([[id], []]);
    await again.close();
  }
});

test("a backup taken during writes restores a whole record, even over its own later index", async () => {
  const store = await newStore();
  const id = await said(store, "kept");
  const [{ body, bytes }] = await Promise.all([store.backup(), said(store, "meanwhile")]);
  const copy = join(scratch(), "copy");
  await pipeline(body, createWriteStream(copy));
  expect(statSync(copy).size).toBe(bytes);
  await find(store, "kept");
  await store.purgeSession(id);
  await store.close();

  writeFileSync(join(store.dataDir, "record.db"), readFileSync(copy));
  const restored = await newStore(store.dataDir);
  expect(await idsOf(restored, "kept")).toEqual([id]);
  expect((await restored.verify()).faults).toEqual([]);
});

test("the directory and its files are private, and have one owner", async () => {
  const store = await newStore();
  await said(store, "hello");
  await find(store, "hello");
  const paths = [store.dataDir, ...readdirSync(store.dataDir).map((file) => join(store.dataDir, file))];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  await expect(openStore(store.dataDir)).rejects.toMatchObject({
    name: "SetupError",
    message: expect.stringContaining("in use"),
  });
});

test.each([
  ["PRAGMA user_version = 99", /format 99.*Upgrade/],
  ["PRAGMA application_id = 1", /another program's/],
])("a record with %s is refused untouched", async (sql, message) => {
  const store = await newStore();
  await store.close();
  tamper(store, "record.db", sql);
  const before = readFileSync(join(store.dataDir, "record.db"));
  await expect(openStore(store.dataDir)).rejects.toThrow(message);
  expect(readFileSync(join(store.dataDir, "record.db")).equals(before)).toBe(true);
});

test("migrations run once, in order, and all or not at all", async () => {
  const store = await newStore();
  await store.close();
  const steps = [...migrations, "CREATE TABLE later (a)", "INSERT INTO later VALUES (1)"];
  expect(() => ownRecord(store.dataDir, [...steps, "nonsense"])).toThrow(/syntax error/);
  for (let start = 0; start < 2; start++) {
    const { db, release } = ownRecord(store.dataDir, steps);
    expect(db.column("SELECT a FROM later")).toEqual([1]);
    release();
  }
});
