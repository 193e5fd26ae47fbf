import { SumeruError } from "@sumeru/core";
import { ulid } from "ulid";
import type { Connection } from "../database/connection.ts";
import type { NewSession } from "../store.ts";
import { closeRuns, type Graft } from "./graft.ts";
import { addSession, type Head, nameSession, requireHead } from "./sessions.ts";
import { type Link, writeEvent } from "./write.ts";

const stepEvents = 500;
const selectLinks = "SELECT name AS event, run_id AS runId, at, payload FROM events WHERE session = ?";

/** A run that was open at the fork's last turn. */
interface CutRun {
  id: string;
  closingEvent: number | null;
  hasEarlierTurn: number;
  hasLaterTurn: number;
}

export function fork(db: Connection, source: string, atTurn: number, session: NewSession): Graft {
  let cut = 0;
  let cutRuns: CutRun[] = [];

  function copy(head: Head, first: number, last: number): void {
    const { key } = requireHead(db, source);
    for (const link of db.all<Link>(`${selectLinks} AND id BETWEEN ? AND ? ORDER BY id`, key, first, last)) {
      // A message that was still queued comes after the cut.
      if (!cutRuns.some((run) => run.id === link.runId && !run.hasEarlierTurn)) writeEvent(db, head, link);
    }
  }

  return {
    begin() {
      const { key, turns, lastEvent } = requireHead(db, source);
      if (atTurn >= turns) {
        throw new SumeruError("invalid_request", `There is no turn ${atTurn} to fork at: the session has ${turns}.`);
      }
      cut = db.value("SELECT id FROM events WHERE session = ? AND turn = ?", key, atTurn);
      const hasTurn =
        "EXISTS (SELECT 1 FROM events e WHERE session = @key AND run_id = r.id AND name = 'turn' AND e.id";
      cutRuns = db.all<CutRun>(
        `SELECT id, iif(closing_event <= @lastEvent, closing_event) AS closingEvent,
          ${hasTurn} BETWEEN r.first_event AND @cut) AS hasEarlierTurn,
          ${hasTurn} BETWEEN @cut + 1 AND r.closing_event) AS hasLaterTurn
        FROM runs r WHERE session = @key AND first_event <= @cut AND (closing_event IS NULL OR closing_event > @cut)`,
        { key, cut, lastEvent },
      );
      return addSession(db, session);
    },
    steps: (function* () {
      for (let first = 1; first <= cut; first += stepEvents) {
        yield (head: Head) => copy(head, first, Math.min(cut, first + stepEvents - 1));
      }
    })(),
    finish(head) {
      for (const { closingEvent, hasLaterTurn } of cutRuns) {
        if (closingEvent && !hasLaterTurn) copy(head, closingEvent, closingEvent);
      }
      closeRuns(db, head, { error: "cancelled", message: "The session was forked before this run had ended." });
      db.run("UPDATE sessions SET forked_from = ?, forked_at = ? WHERE key = ?", source, atTurn, head.key);
      return nameSession(db, head.key, `ses_${ulid()}`);
    },
  };
}
