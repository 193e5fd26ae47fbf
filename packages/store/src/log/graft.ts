// A fork or an import can be of any size, so it is written in many small commits past the end of the session's log,
// where no reader looks. One last commit moves the end.
import { type Failure, type Session, SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { Commit } from "../writing/queue.ts";
import { putPayload } from "./payloads.ts";
import { openRunIds } from "./runs.ts";
import { type Head, saveHead } from "./sessions.ts";
import { writeEvent } from "./write.ts";

/** Each function runs in a transaction. */
export interface Graft {
  begin(): Head;
  steps: AsyncIterable<(head: Head) => void> | Iterable<(head: Head) => void>;
  finish(head: Head): Session;
}

export interface Grafting {
  db: Connection;
  commit: Commit;
  /** Erases what a failed graft has written. */
  undo(key: number): Promise<unknown>;
}

export async function graft({ db, commit, undo }: Grafting, { begin, steps, finish }: Graft): Promise<Session> {
  let head = await commit(() => unsettle(db, begin()));
  try {
    for await (const step of steps) {
      head = await commit(() => {
        const moved = { ...head };
        step(moved);
        return moved;
      });
    }
    return await commit(() => {
      db.run("DELETE FROM unsettled WHERE session = ?", head.key);
      return finish({ ...head });
    });
  } catch (error) {
    await undo(head.key).catch(() => {});
    throw error;
  }
}

export function unsettle(db: Connection, head: Head): Head {
  requireSettled(db, head);
  db.run("INSERT INTO unsettled VALUES (?)", head.key);
  return head;
}

export function requireSettled(db: Connection, { key }: Head): void {
  if (db.get("SELECT 1 FROM unsettled WHERE session = ?", key)) {
    throw new SumeruError("session_busy", "An import is extending this session. Try again when it has finished.");
  }
}

/** Ends each open run with an error, and saves the head. */
export function closeRuns(db: Connection, head: Head, failure: Failure): void {
  const at = db.value("SELECT at FROM events WHERE session = ? AND id = ?", head.key, head.lastEvent);
  for (const runId of openRunIds(db, head.key)) {
    writeEvent(db, head, { event: "error", runId, at, payload: putPayload(db, JSON.stringify(failure)) });
  }
  saveHead(db, head);
}

/** Closes an imported run that was still going when its bundle was made. A longer bundle takes it back. */
export const cutByExport: Failure = {
  error: "interrupted",
  message: "This run was still going when its session was exported.",
};
