import type { Readable } from "node:stream";
import type {
  EventValue,
  ExportFormat,
  NewTurn,
  Reply,
  SearchQuery,
  Session,
  SessionConfig,
  StoredEvent,
  StoredEventName,
  Turn,
} from "@sumeru/core";
import type { MemoryStore } from "./memory/contract.ts";

/**
 * The record. Synchronous methods are cheap, whatever the store's size, and see only what is committed.
 * A write resolves once it is on disk, and rejects with `record_error` if it is not. Writes take effect
 * in the order of the calls. Search, export, import and upkeep run off the event loop.
 * A session's `status` is `idle` or `closed` here: only the server knows what is running.
 */
export interface Store {
  createSession(session: NewSession): Promise<Session>;
  /** A new session that shares the turns up to `atTurn`, with no run left open. */
  forkSession(source: string, atTurn: number, session: NewSession): Promise<Session>;
  updateSession(id: string, change: SessionChange): Promise<void>;
  /** Erases a session. Resolves to the sessions that still hold some of its turns. */
  purgeSession(id: string): Promise<string[]>;
  /** Resolves when nothing is left of any purged session, and rejects while a purge waits for room. */
  purgesFinished(): Promise<void>;
  session(id: string): Session | null;
  /** As much of a session as a message needs. While the session is in use, it costs no query. */
  tip(id: string): SessionTip | null;
  /** The session's latest move, which is known even after a purge. */
  move(id: string): (Move & { gateway: string }) | null;
  /** Oldest first. */
  sessions(gateway: string, page: Page): Session[];
  openSessionCount(gateway: string): number;
  /** What the session's adapter needs to resume it. It is never exported. */
  agentState(id: string): string | null;

  /** Appends all of the entries or none, and gives them their ids, turn indexes and hashes. */
  append(sessionId: string, entries: LogEntry[]): Promise<StoredEvent[]>;
  /** The next events after an id: a batch of bounded count and bytes, empty only when there are none. */
  events(sessionId: string, after: number, runId?: string): StoredEvent[];
  /** The turns from an index on, read a batch at a time, so the caller may pause or stop at any point. */
  turns(sessionId: string, from?: number): Iterable<Turn>;
  /** A page of turns with the events before, between and after them, and what the open runs wait for. */
  logPage(sessionId: string, page: Page): Pick<Reply<"log-page">, "events" | "pending">;
  findRun(sessionId: string, by: RunKey): RunRecord | null;
  /** The runs without a closing event, in the order in which they were accepted. */
  openRuns(): RunRecord[];
  /** `name` is the envelope type: `@sumeru/turn`, for example, or `@ocas/schema`. */
  node(hash: string): { name: string; type: string; payload: unknown } | null;

  /** Without words to look for, the sessions that pass the filters, the latest active first. */
  search(query: SearchQuery & { project?: string }): Promise<SearchResults>;
  usage(days: number): Reply<"usage">;
  exportSession(id: string, format: ExportFormat): Promise<{ body: Readable; nodes: number }>;
  /** Refuses with `session_busy` to extend a session that has an open run here. */
  importBundle(bundle: Readable): Promise<Session>;
  verify(): Promise<Reply<"verification">>;
  reindex(): Promise<Reply<"reindexed">>;
  /** A consistent copy of the database file. */
  backup(): Promise<{ body: Readable; bytes: number }>;
  /** The record as if it held only these gateways' own sessions, and nothing that memory captured. */
  only(gateways: string[]): SharedStore;
  memory: MemoryStore;
  close(): Promise<void>;
}

export type SessionTip = Pick<Session, "id" | "gateway" | "status" | "movedTo" | "turns" | "lastEventId">;

export type SharedStore = Pick<
  Store,
  "session" | "tip" | "move" | "sessions" | "node" | "search" | "usage" | "importBundle"
>;

export interface Move {
  /** It rises with each move, on every node, so that a repeated move can be told from a move back. */
  count: number;
  /** The node that has the session now, or null for this one. */
  to: string | null;
}

export type SearchResults = Pick<Reply<"search-result">, "total" | "totalIsExact" | "results">;

export interface NewSession {
  gateway: string;
  config: SessionConfig;
  /** Whose memory it is part of. */
  project?: string | null;
}

export interface SessionChange {
  closed?: true;
  /** Going closes the session, and coming opens it. */
  move?: Move;
  config?: SessionConfig;
  agentState?: string | null;
}

export interface Page {
  offset: number;
  limit: number;
}

export type LogEntry = {
  [Name in StoredEventName]: {
    event: Name;
    runId: string;
    value: Name extends "turn" ? NewTurn : EventValue<Name>;
    /** Only on a `run`. It is never exported. */
    idempotencyKey?: string;
  };
}[StoredEventName];

export type RunKey = { runId: string } | { eventId: number } | { idempotencyKey: string } | "latest-message";

export interface RunRecord {
  sessionId: string;
  runId: string;
  firstEventId: number;
  /** Null while the run is open. */
  closingEventId: number | null;
}
