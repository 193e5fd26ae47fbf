import { isClosing, type StoredEventName } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { Head } from "./sessions.ts";

/** An event whose value is already stored. */
export interface Link {
  event: StoredEventName;
  runId: string;
  at: number;
  payload: number;
}

/** Adds an event after `head` and moves `head` on. It joins the log when the head is saved. */
export function writeEvent(db: Connection, head: Head, link: Link, idempotencyKey?: string): void {
  const { event, runId, at, payload } = link;
  const id = ++head.lastEvent;
  const turn = event === "turn" ? head.turns++ : null;
  head.activeAt = Math.max(head.activeAt, at);
  const sql = "INSERT INTO events (session, id, name, run_id, at, turn, payload) VALUES (?, ?, ?, ?, ?, ?, ?)";
  db.run(sql, head.key, id, event, runId, at, turn, payload);

  if (event === "turn" && head.title === null) {
    head.firstMessage ??= db.value("SELECT id FROM payloads WHERE id = ? AND json ->> 'role' = 'user'", payload);
  } else if (event === "run") {
    const opening = `INSERT INTO runs (session, id, origin, first_event, idempotency_key)
      SELECT ?, ?, json ->> 'origin', ?, ? FROM payloads WHERE id = ?`;
    db.run(opening, head.key, runId, id, idempotencyKey, payload);
  } else if (isClosing({ event })) {
    db.run("UPDATE runs SET closing_event = ? WHERE session = ? AND id = ?", id, head.key, runId);
  }
}
