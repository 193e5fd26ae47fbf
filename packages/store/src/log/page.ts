import type { Reply, StoredEvent } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { Page } from "../store.ts";
import { type EventRow, selectEvents, toEvent } from "./read.ts";
import { requireHead } from "./sessions.ts";

/** A page ends early at this size, so that huge turns cannot stall the server. */
const maxPageCharacters = 1024 * 1024;

const selectPending = `${selectEvents}
  WHERE e.session = @key AND e.id BETWEEN (SELECT min(first_event) FROM open) AND @lastEvent
  AND e.run_id IN (SELECT id FROM open) AND CASE e.name
    WHEN 'run' THEN 1
    WHEN 'permission' THEN 1
    WHEN 'tool' THEN e.id > @lastTurn
    WHEN 'queued' THEN NOT EXISTS (
      SELECT 1 FROM events later
      WHERE later.session = @key AND later.id > e.id AND later.run_id = e.run_id AND later.name = 'turn')
  END ORDER BY e.id`;

export function readLogPage(
  db: Connection,
  sessionId: string,
  { offset, limit }: Page,
): Pick<Reply<"log-page">, "events" | "pending"> {
  const { key, lastEvent, turns } = requireHead(db, sessionId);
  const idOfTurn = (index: number): number =>
    db.value<number | undefined>("SELECT id FROM events WHERE session = ? AND turn = ?", key, index) ?? 0;

  const rows: EventRow[] = [];
  let characters = 0;
  let taken = 0;
  const after = offset > turns ? lastEvent : idOfTurn(offset - 1);
  const sql = `${selectEvents} WHERE e.session = ? AND e.id > ? AND e.id <= ? ORDER BY e.id`;
  for (const row of db.each<EventRow>(sql, key, after, lastEvent)) {
    if (row.event === "turn") {
      if (taken === limit || (taken > 0 && characters > maxPageCharacters)) break;
      taken++;
    }
    characters += row.json.length;
    rows.push(row);
  }

  const open = "SELECT id, first_event FROM runs INDEXED BY open_runs WHERE session = @key AND closing_event IS NULL";
  const bounds = { key, lastEvent, lastTurn: idOfTurn(turns - 1) };
  const pending = db.all<EventRow>(`WITH open AS (${open}) ${selectPending}`, bounds).map(toEvent);
  return { events: rows.map(toEvent), pending: withoutDecided(pending) };
}

function withoutDecided(events: StoredEvent[]): StoredEvent[] {
  const decided = new Set(
    events.map(({ event, value }) => event === "permission" && value.decision && value.requestId),
  );
  return events.filter(({ event, value }) => event !== "permission" || !decided.has(value.requestId));
}
