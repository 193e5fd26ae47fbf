import type { Connection } from "../database/connection.ts";
import type { RunKey, RunRecord } from "../store.ts";

const columns = "s.id AS sessionId, r.id AS runId, r.first_event AS firstEventId, r.closing_event AS closingEventId";
const inLog = "s.key = r.session AND r.first_event <= s.last_event";

export function findRun(db: Connection, sessionId: string, by: RunKey): RunRecord | null {
  const find = (condition: string, ...values: unknown[]) =>
    db.get<RunRecord>(
      `SELECT ${columns} FROM sessions s JOIN runs r ON ${inLog} WHERE s.id = ? AND ${condition}`,
      sessionId,
      ...values,
    ) ?? null;

  if (by === "latest-message") {
    return find(`r.id = (
      SELECT e.run_id FROM events e CROSS JOIN runs latest ON latest.session = e.session AND latest.id = e.run_id
      WHERE e.session = s.key AND e.id <= s.last_event AND e.name = 'run' AND latest.origin = 'message'
      ORDER BY e.id DESC LIMIT 1)`);
  }
  if ("runId" in by) return find("r.id = ?", by.runId);
  if ("eventId" in by) return find("r.id = (SELECT run_id FROM events WHERE session = s.key AND id = ?)", by.eventId);
  return find("r.idempotency_key = ? ORDER BY r.first_event DESC", by.idempotencyKey);
}

export function openRuns(db: Connection): RunRecord[] {
  return db.all<RunRecord>(`
    SELECT ${columns} FROM runs r INDEXED BY open_runs CROSS JOIN sessions s ON ${inLog} WHERE r.closing_event IS NULL
    ORDER BY (SELECT seq FROM events WHERE session = s.key AND id = r.first_event)`);
}

/** The ids of one session's open runs, even those that are not yet part of its log. */
export function openRunIds(db: Connection, key: number): string[] {
  const sql =
    "SELECT id FROM runs INDEXED BY open_runs WHERE session = ? AND closing_event IS NULL ORDER BY first_event";
  return db.column<string>(sql, key);
}
