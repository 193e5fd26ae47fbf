import { isClosing, type StoredEvent } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { hashOf } from "../ocas/hash.ts";
import { plainData } from "../ocas/plain-data.ts";
import { turnType } from "../ocas/types.ts";
import type { LogEntry } from "../store.ts";
import { requireSettled } from "./graft.ts";
import { putNode, putPayload } from "./payloads.ts";
import { requireHead, saveHead } from "./sessions.ts";
import { countRun, countTurn } from "./usage.ts";
import { writeEvent } from "./write.ts";

/** The entry as the log will give it back. It is a copy, so the caller may change its own before the commit. */
export function recordable(entry: LogEntry): LogEntry {
  const withInput = <Call extends { input: unknown }>(call: Call) => ({ ...call, input: call.input ?? null });
  let value: unknown = entry.value;
  if (entry.event === "tool" || entry.event === "permission") value = withInput(entry.value);
  if (entry.event === "turn") {
    const { role, content, reasoning, timestamp, toolCalls, tokens, partial } = entry.value;
    value = { role, content, reasoning, timestamp, toolCalls: toolCalls?.map(withInput) ?? null, tokens, partial };
  }
  const { event, runId, idempotencyKey } = entry;
  return { event, runId, value: plainData(value), idempotencyKey } as LogEntry;
}

/** Gives the stored events, and the size of their values in characters. */
export function append(db: Connection, sessionId: string, entries: LogEntry[], at: number) {
  const head = requireHead(db, sessionId);
  requireSettled(db, head);
  const time = new Date(at).toISOString();
  let size = 0;
  const events = entries.map((entry) => {
    const { event, runId } = entry;
    const value = entry.event === "turn" ? { index: head.turns, ...entry.value } : entry.value;
    const json = JSON.stringify(value);
    size += json.length;
    const hash = event === "turn" ? hashOf(turnType.hash, value) : null;
    const payload = hash ? putNode(db, hash, turnType.hash, json) : putPayload(db, json);
    writeEvent(db, head, { event, runId, at, payload }, entry.idempotencyKey);
    if (hash) Object.assign(value, { hash });
    const stored = { event, id: head.lastEvent, runId, at: time, value } as StoredEvent;
    if (stored.event === "turn" && stored.value.tokens) countTurn(db, head.key, runId, stored.value.tokens);
    if (isClosing(stored)) countRun(db, head.key, stored);
    return stored;
  });
  saveHead(db, head);
  return { events, size };
}
