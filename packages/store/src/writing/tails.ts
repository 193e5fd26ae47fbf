import type { StoredEvent, StoredEventName } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { extend, type Numbered, number, type Recordable } from "../log/append.ts";
import { batchEvents, readEvents, toEvent } from "../log/read.ts";
import { findTip, requireHead, type StoredTip } from "../log/sessions.ts";

const maxTips = 1000;

export interface Append {
  sessionId: string;
  entries: Recordable[];
  at: number;
}

/** Appends that are numbered, and not yet part of their logs. */
export type Draft = { tip: StoredTip; events: Numbered[] }[];

/** A crash leaves notes for whichever release starts next, so this is part of the record's format. */
type Note = [sessionId: string, events: NotedEvent[]][];
type NotedEvent = [
  id: number,
  event: StoredEventName,
  runId: string,
  at: number,
  hash: string | null,
  key: string | null,
  value: object,
];

export function noteOf(draft: Draft): string {
  return `[${draft.map(({ tip, events }) => `[${JSON.stringify(tip.id)},[${events.map(noted).join()}]]`).join()}]`;
}

/** The value is JSON already, and a name or a hash needs no escapes. */
function noted({ row: { id, event, runId, at, hash, idempotencyKey, json } }: Numbered): string {
  const key = idempotencyKey === undefined ? null : JSON.stringify(idempotencyKey);
  return `[${id},"${event}",${JSON.stringify(runId)},${at},${hash && `"${hash}"`},${key},${json}]`;
}

function fromNote([id, event, runId, at, hash, key, value]: NotedEvent): Numbered {
  const row = { id, event, runId, at, hash, json: JSON.stringify(value), idempotencyKey: key ?? undefined };
  return { row, stored: toEvent(row) };
}

/**
 * The ends of the logs, as far as only the journal has them on disk. A run's streams are served from here, and the
 * database gets them in bulk.
 */
export class Tails {
  readonly #tips = new Map<string, StoredTip>();
  /** `applied` counts those that the database's open transaction holds. */
  readonly #tails = new Map<string, { events: Numbered[]; applied: number }>();
  /** The nodes among them and in drafts. The database takes one content for a hash. */
  readonly #nodes = new Map<string, string>();

  constructor(private readonly db: Connection) {}

  /** How many events they hold. */
  get size(): number {
    return [...this.#tails.values()].reduce((count, { events }) => count + events.length, 0);
  }

  tip(sessionId: string): StoredTip | null {
    const known = this.#tips.get(sessionId);
    if (known) return known;
    if (this.#tips.size >= maxTips && this.#tails.size === 0) this.#tips.clear();
    const tip = this.db.asItIs(() => findTip(this.db, sessionId));
    if (tip) this.#tips.set(sessionId, tip);
    return tip;
  }

  events(sessionId: string, after: number, runId?: string): StoredEvent[] {
    const tail = this.#tails.get(sessionId)?.events ?? [];
    const start = after - ((this.tip(sessionId)?.lastEventId ?? 0) - tail.length);
    if (start < 0) return readEvents(this.db, sessionId, after, runId);
    const batch: StoredEvent[] = [];
    for (let at = start; at < tail.length && batch.length < batchEvents; at++) {
      const { stored } = tail[at] as Numbered;
      if (runId === undefined || stored.runId === runId) batch.push(stored);
    }
    return batch;
  }

  /** The events that other connections cannot see yet. */
  uncommitted(sessionId: string): StoredEvent[] {
    return this.#tails.get(sessionId)?.events.map(({ stored }) => stored) ?? [];
  }

  /** Null unless the database is sure to take them all, since nothing can be refused once it is in the journal. */
  draft(appends: Append[]): Draft | null {
    // One transaction takes the locks once for all the look-ups.
    return this.db.asItIs(() =>
      appends.length > 1 && !this.db.raw.inTransaction
        ? this.db.transaction(() => this.#draft(appends))
        : this.#draft(appends),
    );
  }

  #draft(appends: Append[]): Draft | null {
    const draft: Draft = [];
    const tips = new Map<string, StoredTip>();
    for (const { sessionId, entries, at } of appends) {
      const before = tips.get(sessionId) ?? this.tip(sessionId);
      if (!before?.isSettled) return null;
      const events = number({ lastEvent: before.lastEventId, turns: before.turns }, entries, at);
      if (!hasRisingRuns(before, events) || !events.every(({ row }) => this.#claim(row))) return null;
      const tip = moved(before, events);
      tips.set(sessionId, tip);
      draft.push({ tip, events });
    }
    return draft;
  }

  add(draft: Draft): void {
    for (const { tip, events } of draft) {
      this.#tips.set(tip.id, tip);
      const tail = this.#tails.get(tip.id);
      if (tail) for (const event of events) tail.events.push(event);
      else this.#tails.set(tip.id, { events: [...events], applied: 0 });
      for (const { row } of events) if (row.hash) this.#nodes.set(row.hash, row.json);
    }
  }

  /** Adds what a crash left in the journal. */
  restore(note: string): void {
    for (const [sessionId, noted] of JSON.parse(note) as Note) {
      const tip = this.tip(sessionId);
      if (!tip) throw new Error(`it has events of ${sessionId}, which the record lacks`);
      const events = noted.map(fromNote);
      this.add([{ tip: moved(tip, events), events }]);
    }
  }

  /** Writes to the database what it lacks: in a new transaction, that is everything. */
  apply(isNewTransaction: boolean): void {
    for (const [sessionId, tail] of this.#tails) {
      const events = isNewTransaction ? tail.events : tail.events.slice(tail.applied);
      if (events.length > 0) extend(this.db, requireHead(this.db, sessionId), events);
      tail.applied = tail.events.length;
    }
  }

  /** The database has committed them all, and may have changed any session. */
  clear(): void {
    this.#tips.clear();
    this.#tails.clear();
    this.#nodes.clear();
  }

  #claim({ hash, json }: Numbered["row"]): boolean {
    if (!hash) return true;
    const held = this.#nodes.get(hash) ?? this.db.value<string>("SELECT json FROM payloads WHERE hash = ?", hash);
    if (held && held !== json) return false;
    this.#nodes.set(hash, json);
    return true;
  }
}

/** The database takes a run once. Ids rise with time, so one above all the others is new without a look-up. */
function hasRisingRuns({ topRunId }: StoredTip, events: Numbered[]): boolean {
  let top = topRunId;
  for (const { row } of events) {
    if (row.event !== "run") continue;
    if (row.runId <= top) return false;
    top = row.runId;
  }
  return true;
}

function moved(tip: StoredTip, events: Numbered[]): StoredTip {
  let { turns, topRunId } = tip;
  for (const { row } of events) {
    if (row.hash) turns++;
    if (row.event === "run" && row.runId > topRunId) topRunId = row.runId;
  }
  return { ...tip, turns, topRunId, lastEventId: tip.lastEventId + events.length };
}
