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
  return { ...entry, value: plainData(value) } as LogEntry;
}

export function append(db: Connection, sessionId: string, entries: LogEntry[], at = Date.now()): StoredEvent[] {
  const head = requireHead(db, sessionId);
  requireSettled(db, head);
  const events = entries.map((entry) => {
    const { event, runId } = entry;
    let value: object = entry.value;
    let payload: number;
    if (entry.event === "turn") {
      const node = { index: head.turns, ...entry.value };
      const hash = hashOf(turnType.hash, node);
      payload = putNode(db, hash, turnType.hash, JSON.stringify(node));
      value = { ...node, hash };
      if (node.tokens) countTurn(db, head.key, runId, node.tokens);
    } else {
      payload = putPayload(db, JSON.stringify(value));
    }
    writeEvent(db, head, { event, runId, at, payload }, entry.idempotencyKey);
    const stored = { event, id: head.lastEvent, runId, at: new Date(at).toISOString(), value } as StoredEvent;
    if (isClosing(stored)) countRun(db, head.key, stored);
    return stored;
  });
  saveHead(db, head);
  return events;
}
