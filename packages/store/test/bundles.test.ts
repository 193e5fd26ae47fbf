import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { decode } from "cborg";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { hashOf } from "../src/ocas/hash.ts";
import { filesOf, packed } from "./archives.ts";
import {
  call,
  done,
  exchange,
  exported,
  idsOf,
  imported,
  logOf,
  newSession,
  newStore,
  opening,
  said,
  turn,
} from "./stores.ts";

const twoStores = () => Promise.all([newStore(), newStore()]);

test("export, import elsewhere and export again give the same bundle, without folder, model or agent state", async () => {
  const [here, there] = await twoStores();
  const id = await newSession(here, "claude", { cwd: "/private/folder", model: "opus" });
  await here.updateSession(id, { agentState: "native-id", closed: true });
  await Promise.all(
    Array.from({ length: 150 }, (_, n) => exchange(here, id, `消息 ${n}`, "ok", { tokens: { input: 2, output: 1 } })),
  );
  const { body, nodes } = await here.exportSession(id, "bundle");
  const bundle = await buffer(body);
  expect(Object.keys(filesOf(bundle)).filter((path) => path.startsWith("cas/"))).toHaveLength(nodes);
  expect(Object.values(filesOf(bundle)).join()).not.toMatch(/private|opus|native-id/);

  const session = await imported(there, bundle);
  expect(session).toEqual({ ...here.session(id), status: "idle", config: {} });
  expect(logOf(there, id)).toEqual(logOf(here, id));
  expect((await exported(there, id)).equals(bundle)).toBe(true);
  expect(await idsOf(there, "消息")).toEqual([id]);
  expect(await imported(there, bundle)).toEqual(session);
  expect([there.usage(2), there.agentState(id), there.openSessionCount("claude")]).toEqual([[], null, 1]);
  expect(await there.verify()).toMatchObject({ ok: true, sessions: 1, nodes: 300 });
});

test("a bundle's nodes are OCAS's: each hashes to its name, and the variable reaches them all", async () => {
  const store = await newStore();
  const files = filesOf(await exported(store, await said(store, "hello")));
  const reached = new Set();
  (function visit(hash) {
    if (!files[`cas/${hash}.bin`] || reached.has(hash)) return;
    const { type, payload, timestamp } = decode(files[`cas/${hash}.bin`]);
    expect([hashOf(type, payload), typeof timestamp]).toEqual([hash, "number"]);
    reached.add(hash);
    for (const next of [type, payload.log, ...(payload.events ?? []).map((event) => event.turn)]) visit(next);
  })(JSON.parse(files["vars.jsonl"]).value);
  expect(reached.size).toBe(Object.keys(files).filter((path) => path.startsWith("cas/")).length);
  expect(String(files["transcript.md"])).toContain("hello");
});

test("any tool input survives the trip", async () => {
  const [here, there] = await twoStores();
  const odd = [
    JSON.parse(
      '{"__proto__": {"a": 1}, "constructor": "\\ufeff\\ud800\\u0000", "n": [1e300, 9007199254740993, 0.1, -5]}',
    ),
    JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`),
  ];
  const id = await newSession(here);
  for (const input of [...odd, ...fc.sample(fc.anything({ stringUnit: "binary" }), { seed: 1, numRuns: 100 })]) {
    await exchange(here, id, "go", "ok", { toolCalls: [{ ...call("tool", input), durationMs: 1.5 }] });
  }
  await imported(there, await exported(here, id));
  expect(JSON.parse(JSON.stringify(logOf(there, id)))).toEqual(JSON.parse(JSON.stringify(logOf(here, id))));
});

test("an empty session makes the trip, and so does a bundle that tar has repacked", async () => {
  const [here, there] = await twoStores();
  const id = await newSession(here);
  const files = Object.entries(filesOf(await exported(here, id))).map(([path, bytes]) => [`./${path}`, bytes]);
  expect(await imported(there, packed(Object.fromEntries(files.reverse())))).toEqual(here.session(id));
});

test("a longer copy extends a session, a shorter one changes nothing, and one that diverged is refused", async () => {
  const [here, there] = await twoStores();
  const id = await said(here, "one");
  const short = await exported(here, id);
  await imported(there, short);
  await there.updateSession(id, { agentState: "stale", config: { cwd: "/there" } });
  await exchange(here, id, "two");
  expect(await imported(there, await exported(here, id))).toMatchObject({ turns: 4, config: { cwd: "/there" } });
  expect(there.agentState(id)).toBeNull();
  expect(await imported(there, short)).toMatchObject({ turns: 4 });

  await exchange(here, id, "here");
  await exchange(there, id, "there");
  const before = logOf(there, id);
  await expect(imported(there, await exported(here, id))).rejects.toMatchObject({ code: "session_diverged" });
  expect(logOf(there, id)).toEqual(before);
});

test("a run that was open at export is closed by the import, and completed by a later bundle", async () => {
  const [here, there] = await twoStores();
  const id = await newSession(here);
  await here.append(id, [opening("a"), turn("a", "user", "go")]);
  const early = await exported(here, id);
  for (let repeat = 0; repeat < 2; repeat++) await imported(there, early);
  expect(there.openRuns()).toEqual([]);
  expect(logOf(there, id).slice(2)).toMatchObject([{ event: "error", value: { error: "interrupted" } }]);

  await here.append(id, [turn("a", "assistant", "ok"), done("a")]);
  await imported(here, await exported(there, id));
  await imported(there, await exported(here, id));
  expect(logOf(there, id)).toEqual(logOf(here, id));
  expect(there.findRun(id, { runId: "a" }).closingEventId).toBe(4);
});

test("a session with an open run is not extended", async () => {
  const busy = await newStore();
  const id = await newSession(busy);
  await busy.append(id, [opening("a")]);
  const copy = scratch();
  await writeFile(join(copy, "record.db"), (await busy.backup()).body);
  const ahead = await newStore(copy);
  await ahead.append(id, [done("a")]);
  await expect(imported(busy, await exported(ahead, id))).rejects.toMatchObject({ code: "session_busy" });
  expect(busy.openRuns()).toHaveLength(1);
});

test("two imports of one bundle at once both succeed", async () => {
  const [here, there] = await twoStores();
  const id = await said(here, "one");
  const bundle = await exported(here, id);
  const sessions = await Promise.all([imported(there, bundle), imported(there, bundle)]);
  expect(sessions).toEqual([here.session(id), here.session(id)]);
});

test("an upload that breaks off, and a download that is dropped, leave the store working", async () => {
  const [here, there] = await twoStores();
  const id = await said(here, "one");
  const bundle = await exported(here, id);
  const broken = Readable.from(
    (async function* () {
      yield bundle.subarray(0, 100);
      throw new Error("connection reset");
    })(),
  );
  await expect(there.importBundle(broken)).rejects.toThrow("connection reset");
  (await here.exportSession(id, "bundle")).body.destroy();
  expect((await imported(there, await exported(here, id))).id).toBe(id);
});
