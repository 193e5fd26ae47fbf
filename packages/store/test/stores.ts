// Scratch stores, and short ways to fill them.
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { textTurn } from "@sumeru/core";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { openStore } from "../src/index.ts";

export async function newStore(dataDir = join(scratch(), "data")) {
  const store = await openStore(dataDir);
  onTestFinished(() => store.close());
  return Object.assign(store, { dataDir });
}

export const newSession = async (store, gateway = "demo", config = {}) =>
  (await store.createSession({ gateway, config })).id;

let runs = 0;
export const opening = (runId, origin = "message") => ({ event: "run", runId, value: { runId, origin } });
export const turn = (runId, role, content, more = {}) => ({
  event: "turn",
  runId,
  value: { ...textTurn(role, content), ...more },
});
export const done = (runId, more = {}) => ({
  event: "done",
  runId,
  value: { turnCount: 1, tokens: null, durationMs: 1, costUsd: null, ...more },
});
export const call = (tool, input, output = null) => ({
  id: "call_1",
  tool,
  input,
  output,
  isError: false,
  durationMs: 3,
  exitCode: null,
});

/** Records one whole run. `more` adds to the assistant's turn. */
export function exchange(store, id, message, answer = "ok", more = {}) {
  const runId = `run_${String(++runs).padStart(6, "0")}`;
  const tools = (more.toolCalls ?? []).map(({ id, tool, input }) => ({
    event: "tool",
    runId,
    value: { id, tool, input },
  }));
  const turns = [turn(runId, "user", message), ...tools, turn(runId, "assistant", answer, more)];
  return store.append(id, [opening(runId), ...turns, done(runId)]);
}

/** A new session with one run. */
export async function said(store, ...conversation) {
  const id = await newSession(store);
  await exchange(store, id, ...conversation);
  return id;
}

export function logOf(store, id) {
  const log = [];
  for (let batch = store.events(id, 0); batch.length; batch = store.events(id, log.at(-1).id)) log.push(...batch);
  return log;
}

export const find = (store, q, more = {}) => store.search({ q, offset: 0, limit: 50, ...more });
export const idsOf = async (...search) => (await find(...search)).results.map(({ id }) => id);

export const exported = async (store, id, format = "bundle") => buffer((await store.exportSession(id, format)).body);
export const imported = (store, bytes) => store.importBundle(Readable.from([bytes]));

/** The files of a data directory that hold some text. Another process reads them, so that SQLite keeps its locks. */
export function filesHolding(dataDir, ...texts) {
  const { stdout, status, stderr } = spawnSync("grep", ["-rlaF", ...texts.flatMap((text) => ["-e", text]), dataDir]);
  if (status > 1) throw new Error(String(stderr));
  return String(stdout)
    .split("\n")
    .filter(Boolean)
    .map((file) => basename(file));
}
