import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { Connection } from "../src/database/connection.ts";
import { openStore } from "../src/index.ts";
import { exchange, exported, filesHolding, find, logOf, newSession, newStore, opening, said } from "./stores.ts";

/** The data directory as a `kill -9` would leave it now. */
function crashed({ dataDir }) {
  const copy = join(scratch(), "data");
  cpSync(dataDir, copy, { recursive: true, filter: (file) => !/-shm$|lock$|search\.db/.test(file) });
  return copy;
}

function eventsCommitted(dataDir) {
  const record = new Database(join(dataDir, "record.db"));
  const count = record.prepare("SELECT count(*) FROM events").pluck().get();
  record.close();
  return count;
}

/** Keeps the record from committing by itself. */
function stopClock() {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
}

/** The record's commits fail as they do on a full disk, while the journal still has room. */
function fillDisk() {
  const { run } = Connection.prototype;
  const spy = vi.spyOn(Connection.prototype, "run").mockImplementation(function (sql, ...values) {
    if (sql === "COMMIT") throw new Database.SqliteError("database or disk is full", "SQLITE_FULL");
    return run.call(this, sql, ...values);
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

test("after a crash, what only the journal held is in the record", async () => {
  stopClock();
  const store = await newStore();
  const id = await said(store, "你好", "ok", { tokens: { input: 1, output: 2 } });
  expect(eventsCommitted(crashed(store))).toBe(0);

  const again = await newStore(crashed(store));
  expect([again.session(id), logOf(again, id)]).toEqual([store.session(id), logOf(store, id)]);
  expect(again.usage(1)).toEqual(store.usage(1));
  expect(eventsCommitted(crashed(again))).toBe(4);
});

test.each([
  [1, 100],
  [200, 500],
])("%i runs are committed within %i ms, and a crash before that loses none", async (runs, ms) => {
  stopClock();
  const store = await newStore();
  const id = await newSession(store);
  for (let count = 0; count < runs; count++) await exchange(store, id, "hello");
  vi.advanceTimersByTime(ms - 1);
  const copy = crashed(store);
  expect(eventsCommitted(crashed(store))).toBe(0);
  vi.advanceTimersByTime(1);
  expect(eventsCommitted(crashed(store))).toBe(4 * runs);
  expect(logOf(await newStore(copy), id)).toEqual(logOf(store, id));
});

test("runs are taken whatever the order of their ids, and each only once", async () => {
  const id = fc.constantFrom("a", "b", "c", "d");
  const property = fc.asyncProperty(fc.array(fc.array(id, { minLength: 1, maxLength: 2 })), async (appends) => {
    const session = await newSession(store);
    const taken = [];
    for (const ids of appends) {
      const isNew = new Set([...taken, ...ids]).size === taken.length + ids.length;
      const [{ status }] = await Promise.allSettled([
        store.append(
          session,
          ids.map((id) => opening(id)),
        ),
      ]);
      expect(status).toBe(isNew ? "fulfilled" : "rejected");
      if (isNew) taken.push(...ids);
    }
    expect(logOf(store, session).map(({ runId }) => runId)).toEqual(taken);
  });
  const store = await newStore();
  await fc.assert(property, { seed: 11, numRuns: 50 });
});

test("a crash after any mix of writes loses none and repeats none", async () => {
  const step = fc.record({
    kind: fc.constantFrom("say", "say", "say", "create", "fork", "purge", "refused"),
    size: fc.constantFrom(1, 10, 100_000, 300_000),
    pick: fc.nat(),
  });
  const property = fc.asyncProperty(fc.array(fc.array(step, { maxLength: 3 }), { maxLength: 8 }), async (ticks) => {
    const store = await newStore();
    const ids = [await said(store, "first")];
    const actions = {
      say: (id, size) => exchange(store, id, "x".repeat(size)),
      create: async () => ids.push(await newSession(store)),
      fork: async (id) => ids.push((await store.forkSession(id, 0, { gateway: "demo", config: {} })).id),
      purge: (id) => store.purgeSession(id),
      refused: (id) => store.append(id, [opening("twice"), opening("twice")]),
    };
    for (const tick of ticks) {
      await Promise.allSettled(tick.map(({ kind, size, pick }) => actions[kind](ids[pick % ids.length], size)));
    }
    const again = await newStore(crashed(store));
    const contents = (it) => ids.map((id) => [it.session(id), logOf(it, id)]);
    expect(contents(again)).toEqual(contents(store));
    await Promise.all([store.close(), again.close()]);
  });
  await fc.assert(property, { seed: 11, numRuns: 25 });
});

test("while the record cannot commit, what the journal holds is read and exported, and no more is taken", async () => {
  stopClock();
  const store = await newStore();
  const id = await said(store, "indexed");
  await find(store, "indexed");
  await exchange(store, id, "only noted");
  const log = logOf(store, id);

  const free = fillDisk();
  await expect(exchange(store, id, "x".repeat(600_000))).rejects.toMatchObject({ code: "record_error" });
  await expect(exchange(store, id, "refused")).rejects.toMatchObject({ code: "record_error" });
  await expect(store.backup()).rejects.toMatchObject({ code: "record_error" });
  expect([logOf(store, id), [...store.turns(id)].length]).toEqual([log, 4]);
  expect(await find(store, "indexed")).toMatchObject({ total: 1, totalIsExact: false });
  const bundle = await exported(store, id);
  await store.close();

  const again = await newStore(store.dataDir);
  expect(logOf(again, id)).toEqual(log);
  free();
  await exchange(again, await newSession(again), "with room");
  expect(await again.verify()).toMatchObject({ ok: true });
  expect(await exported(again, id)).toEqual(bundle);
});

test("a purge and a clean stop leave no journal", async () => {
  const store = await newStore();
  await store.purgeSession(await said(store, "confidential"));
  expect(filesHolding(store.dataDir, "confidential")).toEqual([]);
  await said(store, "more");
  await store.close();
  expect(existsSync(join(store.dataDir, "journal"))).toBe(false);
});

test("a journal beside an older copy of the record stops the start, and is named", async () => {
  const store = await newStore();
  const id = await said(store, "one");
  await store.verify();
  const older = crashed(store);
  await exchange(store, id, "two");
  await store.verify();
  await exchange(store, id, "three");
  const later = crashed(store);
  cpSync(join(later, "journal"), join(older, "journal"));
  await expect(openStore(older)).rejects.toThrow(/its journal does not continue its record/);
  rmSync(join(older, "journal"));
  expect((await newStore(older)).session(id).turns).toBe(2);
});

test("a note that a power cut tore is left out, with the older ones behind it", async () => {
  stopClock();
  const store = await newStore();
  const id = await newSession(store);
  for (let count = 0; count < 9; count++) await exchange(store, id, "committed");
  await newSession(store);
  await exchange(store, id, "whole\n\u2028");
  const [whole, before] = [logOf(store, id), readFileSync(join(store.dataDir, "journal"))];
  await exchange(store, id, "撕裂");
  const after = readFileSync(join(store.dataDir, "journal"));
  const start = after.indexOf("\n") + 1;
  const end = after.indexOf("\n", start);
  for (let cut = start; cut < end; cut += 61) {
    const copy = crashed(store);
    writeFileSync(join(copy, "journal"), Buffer.concat([after.subarray(0, cut), before.subarray(cut)]));
    const again = await newStore(copy);
    expect(logOf(again, id)).toEqual(whole);
    await again.close();
  }
});

test("reads between appends, and commits while a note is being written, change nothing", async () => {
  const store = await newStore();
  const ids = [await newSession(store), await newSession(store)];
  let isDone = false;
  const reading = (async () => {
    for (let count = 0; !isDone; count++) {
      for (const id of ids) expect(store.session(id).lastEventId).toBe(store.tip(id).lastEventId);
      await (count % 3 ? setImmediate() : find(store, "word"));
    }
  })();
  const said = await Promise.all(
    ids.map(async (id) => {
      const events = [];
      for (let count = 0; count < 300; count++) events.push(...(await exchange(store, id, "word ".repeat(200))));
      return events;
    }),
  );
  const copy = crashed(store);
  isDone = true;
  await reading;
  const again = await newStore(copy);
  expect(ids.map((id) => logOf(again, id))).toEqual(said);
  expect(await again.verify()).toMatchObject({ ok: true });
});
