// The everyday writes, which the journal can stand in for. A note that a crash left is read by whichever release starts
// next, so `Change` is part of the record's format.
import type { StoredEvent } from "@sumeru/core";
import { ulid } from "ulid";
import type { Connection } from "../database/connection.ts";
import type { Commit } from "../database/group-commit.ts";
import { maxNoted } from "../database/writer.ts";
import type { LogEntry, NewSession, SessionChange, Store } from "../store.ts";
import { append, recordable } from "./append.ts";
import type { Recent } from "./recent.ts";
import { addSession, changeSession, nameSession, requireSession } from "./sessions.ts";

export type Change =
  | { kind: "create"; id: string; session: NewSession; at: number }
  | { kind: "update"; id: string; change: SessionChange }
  | { kind: "append"; id: string; entries: LogEntry[]; at: number };

/** Gives the events that it added, and their size in characters. */
export function applyChange(db: Connection, change: Change): { events: StoredEvent[]; size: number } {
  if (change.kind === "append") return append(db, change.id, change.entries, change.at);
  if (change.kind === "create") nameSession(db, addSession(db, change.session, change.at).key, change.id);
  else changeSession(db, change.id, change.change);
  return { events: [], size: 0 };
}

export function changes(
  db: Connection,
  commit: Commit,
  recent: Recent,
): Pick<Store, "createSession" | "updateSession" | "append"> {
  const make = (change: Change) =>
    commit(() => applyChange(db, change), {
      note: ({ size }) => (size < maxNoted ? JSON.stringify(change) : undefined),
      noted: ({ events }) => recent.add(change.id, events),
    });

  return {
    async createSession(session) {
      const id = `ses_${ulid()}`;
      await make({ kind: "create", id, session, at: Date.now() });
      return requireSession(db, id);
    },
    async updateSession(id, change) {
      await make({ kind: "update", id, change });
    },
    async append(id, entries) {
      return (await make({ kind: "append", id, entries: entries.map(recordable), at: Date.now() })).events;
    },
  };
}
