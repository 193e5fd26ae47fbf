import { type Session, SumeruError } from "@sumeru/core";
import { ulid } from "ulid";
import type { Connection } from "../database/connection.ts";
import type { NewSession } from "../store.ts";
import { putPayload } from "./payloads.ts";
import { openRunIds } from "./runs.ts";
import { addSession, nameSession, requireHead, saveHead } from "./sessions.ts";
import { type Link, writeEvent } from "./write.ts";

export function fork(db: Connection, source: string, atTurn: number, session: NewSession): Session {
  const { key, turns } = requireHead(db, source);
  if (atTurn >= turns) throw new SumeruError("invalid_request", `The session has no turn ${atTurn}.`);
  const head = addSession(db, session);
  const last = db.value("SELECT id FROM events WHERE session = ? AND turn = ?", key, atTurn);
  const sql =
    "SELECT name AS event, run_id AS runId, at, payload FROM events WHERE session = ? AND id <= ? ORDER BY id";
  for (const link of db.all<Link>(sql, key, last)) writeEvent(db, head, link);
  for (const runId of openRunIds(db, head.key)) {
    const payload = putPayload(db, JSON.stringify({ error: "cancelled", message: "The session was forked here." }));
    writeEvent(db, head, { event: "error", runId, at: head.activeAt, payload });
  }
  saveHead(db, head);
  db.run("UPDATE sessions SET forked_from = ?, forked_at = ? WHERE key = ?", source, atTurn, head.key);
  return nameSession(db, head.key, `ses_${ulid()}`);
}
