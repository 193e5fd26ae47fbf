import type { Session, StoredEvent } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { batchEvents, readEvents } from "./read.ts";
import { findSession } from "./sessions.ts";

const maxSessions = 1000;

/**
 * What was appended and looked up since the record last committed, so that a run's streams need not read back what
 * has just been written. Every other kind of write commits, and so clears it.
 */
export class Recent {
  readonly #sessions = new Map<string, Session>();
  readonly #events = new Map<string, StoredEvent[]>();

  constructor(private readonly db: Connection) {}

  add(sessionId: string, events: StoredEvent[]): void {
    this.#sessions.delete(sessionId);
    const earlier = this.#events.get(sessionId);
    if (earlier) earlier.push(...events);
    else this.#events.set(sessionId, [...events]);
  }

  clear(): void {
    this.#sessions.clear();
    this.#events.clear();
  }

  /** The events that other connections cannot see yet. */
  uncommitted(sessionId: string): StoredEvent[] {
    return this.#events.get(sessionId) ?? [];
  }

  session(id: string): Session | null {
    const known = this.#sessions.get(id);
    if (known) return known;
    const session = findSession(this.db, id);
    if (this.#sessions.size >= maxSessions) this.#sessions.clear();
    if (session) this.#sessions.set(id, session);
    return session;
  }

  events(sessionId: string, after: number, runId?: string): StoredEvent[] {
    const recent = this.uncommitted(sessionId);
    const start = after + 1 - (recent[0]?.id ?? Number.POSITIVE_INFINITY);
    if (start < 0) return readEvents(this.db, sessionId, after, runId);
    const wanted = recent.slice(start).filter((event) => runId === undefined || event.runId === runId);
    return wanted.slice(0, batchEvents);
  }
}
