import { isoTime, type Session, type StoredEvent, type StoredEventName, type Turn } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { findRun } from "./runs.ts";
import { findHead, notFound } from "./sessions.ts";

export const batchEvents = 256;
const batchCharacters = 256 * 1024;

export interface EventRow {
  id: number;
  event: StoredEventName;
  runId: string;
  at: number;
  hash: string | null;
  json: string;
}

export const selectEvents = `SELECT e.id, e.name AS event, e.run_id AS runId, e.at, p.hash, p.json
  FROM events e JOIN payloads p ON p.id = e.payload`;

/** The first rows, up to a batch's bounds. One row may exceed them. */
export function batchOf<Row extends { json: string }>(rows: Iterable<Row>): Row[] {
  const batch: Row[] = [];
  let characters = 0;
  for (const row of rows) {
    characters += row.json.length;
    if (batch.push(row) === batchEvents || characters >= batchCharacters) break;
  }
  return batch;
}

export function toEvent({ event, id, runId, at, hash, json }: EventRow): StoredEvent {
  const value = JSON.parse(json);
  if (hash) value.hash = hash;
  return { event, id, runId, at: isoTime(at), value };
}

export function readEvents(db: Connection, sessionId: string, after: number, runId?: string): StoredEvent[] {
  const head = findHead(db, sessionId);
  if (!head || after >= head.lastEvent) return [];
  const run = runId === undefined ? undefined : findRun(db, sessionId, { runId });
  if (run === null) return [];
  const rows = db.each<EventRow>(
    `${selectEvents} WHERE e.session = ? AND e.id BETWEEN ? AND ? AND e.run_id = coalesce(?, e.run_id) ORDER BY e.id`,
    head.key,
    Math.max(after + 1, run?.firstEventId ?? 1),
    run?.closingEventId ?? head.lastEvent,
    runId,
  );
  return batchOf(rows).map(toEvent);
}

/** A session as it was at one moment, with the end of its log that the record had not committed by then. */
export type Snapshot = Session & { uncommitted?: StoredEvent[] };

/** A session's whole log, a batch at a time. */
export function* readLog(db: Connection, { id, lastEventId, uncommitted = [] }: Snapshot): Generator<StoredEvent> {
  const lastCommitted = lastEventId - uncommitted.length;
  for (let after = 0; after < lastCommitted; ) {
    const batch = db.transaction(() => readEvents(db, id, after));
    if (batch.length === 0 && !findHead(db, id)) notFound(id);
    after = batch.at(-1)?.id ?? missing(after + 1);
    yield* batch.filter((event) => event.id <= lastCommitted);
  }
  yield* uncommitted;
}

function missing(id: number): never {
  throw new Error(`event ${id} is missing`);
}

export function* readTurns(db: Connection, sessionId: string, from = 0): Generator<Turn> {
  const sql = `${selectEvents} WHERE e.session = ? AND e.turn >= ? AND e.turn < ? ORDER BY e.turn`;
  for (let next = from; ; ) {
    const head = findHead(db, sessionId);
    const rows = head ? batchOf(db.each<EventRow>(sql, head.key, next, head.turns)) : [];
    if (rows.length === 0) return;
    next += rows.length;
    for (const row of rows) yield toEvent(row).value as Turn;
  }
}
