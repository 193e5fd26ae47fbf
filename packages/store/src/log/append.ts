import { isClosing, isoTime, type StoredEvent } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { hashOf } from "../ocas/hash.ts";
import { plainData } from "../ocas/plain-data.ts";
import { turnType } from "../ocas/types.ts";
import type { LogEntry } from "../store.ts";
import { requireSettled } from "./graft.ts";
import { putNode, putPayload } from "./payloads.ts";
import type { EventRow } from "./read.ts";
import { type Head, requireHead, saveHead } from "./sessions.ts";
import { countRun, countTurn } from "./usage.ts";
import { writeEvent } from "./write.ts";

export type Recordable = LogEntry & { json: string };

/** An entry with its place in the log: as it is stored, and as it is read. */
export interface Numbered {
  row: EventRow & Pick<LogEntry, "idempotencyKey">;
  stored: StoredEvent;
}

const withInput = <Call extends { input: unknown }>(call: Call) => ({ ...call, input: call.input ?? null });

/** The entry as the log will give it back. It is a copy, so the caller may change its own before the commit. */
export function recordable(entry: LogEntry): Recordable {
  let given: unknown = entry.value;
  if (entry.event === "tool" || entry.event === "permission") given = withInput(entry.value);
  if (entry.event === "turn") {
    const { role, content, reasoning, timestamp, toolCalls, tokens, partial } = entry.value;
    given = { role, content, reasoning, timestamp, toolCalls: toolCalls?.map(withInput) ?? null, tokens, partial };
  }
  const { event, runId, idempotencyKey } = entry;
  const value = plainData(given);
  return { event, runId, value, idempotencyKey, json: JSON.stringify(value) } as Recordable;
}

/** Gives entries the ids, turn indexes and hashes that they have after a log's end. */
export function number(end: Pick<Head, "lastEvent" | "turns">, entries: Recordable[], at: number): Numbered[] {
  const time = isoTime(at);
  let { lastEvent: id, turns } = end;
  return entries.map((entry) => {
    const { event, runId, idempotencyKey } = entry;
    let { value, json }: { value: object; json: string } = entry;
    let hash: string | null = null;
    if (entry.event === "turn") {
      const index = turns++;
      const node = { index, ...entry.value };
      hash = hashOf(turnType.hash, node);
      json = `{"index":${index},${json.slice(1)}`;
      value = Object.assign(node, { hash });
    }
    id++;
    const stored = { event, id, runId, at: time, value } as StoredEvent;
    return { row: { id, event, runId, at, hash, json, idempotencyKey }, stored };
  });
}

/** Adds events that were numbered for this head. */
export function extend(db: Connection, head: Head, events: Numbered[]): void {
  for (const { row, stored } of events) {
    const { id, event, runId, at, hash, json, idempotencyKey } = row;
    if (id !== head.lastEvent + 1) throw new Error(`event ${id} does not follow event ${head.lastEvent}`);
    const payload = hash ? putNode(db, hash, turnType.hash, json) : putPayload(db, json);
    writeEvent(db, head, { event, runId, at, payload }, idempotencyKey);
    if (stored.event === "turn" && stored.value.tokens) countTurn(db, head.key, runId, stored.value.tokens);
    if (isClosing(stored)) countRun(db, head.key, stored);
  }
  saveHead(db, head);
}

export function append(db: Connection, sessionId: string, entries: Recordable[], at: number): StoredEvent[] {
  const head = requireHead(db, sessionId);
  requireSettled(db, head);
  const events = number(head, entries, at);
  extend(db, head, events);
  return events.map(({ stored }) => stored);
}
