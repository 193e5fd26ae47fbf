import type { Connection } from "../database/connection.ts";
import { closeRuns, cutByExport, unsettle } from "./graft.ts";
import { findHead, type Head, headColumns } from "./sessions.ts";

const stepEvents = 200;
const stepBytes = 2 ** 20;

/** Takes a session out of sight, for `eraseStep` to erase. Gives its key, unless it is already gone. */
export function condemn(db: Connection, id: string): number | undefined {
  const head = findHead(db, id);
  if (!head) return undefined;
  db.run("UPDATE sessions SET id = NULL, last_event = 0, turns = 0 WHERE key = ?", unsettle(db, head).key);
  return head.key;
}

/**
 * Erases some of the events past the end of an unsettled session's log, and settles it once there are none.
 * `keptBy` are the sessions that share an erased turn.
 */
export function eraseStep(db: Connection, key: number): { isSettled: boolean; keptBy: string[] } {
  const head = db.get<Head & { id: string | null }>(`SELECT id, ${headColumns} FROM sessions s WHERE key = ?`, key);
  const keptBy = head ? eraseEvents(db, head) : null;
  if (keptBy) return { isSettled: false, keptBy };

  if (head?.id) {
    closeRuns(db, head, cutByExport);
  } else {
    emptyPayload(db, head?.title);
    db.run("DELETE FROM runs WHERE session = ?", key);
    db.run("DELETE FROM sessions WHERE key = ?", key);
  }
  db.run("DELETE FROM unsettled WHERE session = ?", key);
  return { isSettled: true, keptBy: [] };
}

/** Erases the last few events past a head. Gives the sessions that share their turns, or null if there were none. */
export function eraseEvents(db: Connection, { key, lastEvent }: Head): string[] | null {
  const events = db.all<{ seq: number; id: number; name: string; runId: string; payload: number; bytes: number }>(
    `SELECT seq, e.id, name, run_id AS runId, payload, octet_length(json) AS bytes
    FROM events e LEFT JOIN payloads p ON p.id = e.payload
    WHERE session = ? AND e.id > ? ORDER BY e.id DESC LIMIT ${stepEvents}`,
    key,
    lastEvent,
  );
  const keptBy = new Set<string>();
  let erasedBytes = 0;
  for (const { seq, id, name, runId, payload, bytes } of events) {
    db.run("DELETE FROM events WHERE seq = ?", seq);
    if (name === "run") db.run("DELETE FROM runs WHERE session = ? AND id = ?", key, runId);
    db.run("UPDATE runs SET closing_event = NULL WHERE session = ? AND id = ? AND closing_event = ?", key, runId, id);
    const holders = db.column<string | null>(
      "SELECT s.id FROM events e JOIN sessions s ON s.key = e.session WHERE payload = ?",
      payload,
    );
    if (holders.length === 0) emptyPayload(db, payload);
    if (name === "turn") {
      db.run("INSERT INTO erased_turns VALUES (?)", seq);
      for (const holder of holders) if (holder) keptBy.add(holder);
    }
    erasedBytes += bytes;
    if (erasedBytes >= stepBytes) break;
  }
  return events.length ? [...keptBy] : null;
}

function emptyPayload(db: Connection, id?: number | null): void {
  db.run("UPDATE payloads SET hash = NULL, type = NULL, json = NULL WHERE id = ?", id);
}
