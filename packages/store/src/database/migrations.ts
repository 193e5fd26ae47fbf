import { memoryTables } from "../memory/tables.ts";

/** Step N takes a record from format N to N + 1. Add steps at the end, and never edit one that was released. */
export const migrations = [
  `
  -- All that was said. A row is emptied to erase it and never deleted, because SQLite moves the neighbours of a
  -- deleted row between pages and can leave stale copies of them, which a later purge would miss.
  CREATE TABLE payloads (
    id INTEGER PRIMARY KEY,
    hash TEXT, -- with type, if it is an OCAS node
    type TEXT,
    json TEXT
  ) STRICT;
  CREATE UNIQUE INDEX nodes ON payloads (hash) WHERE hash IS NOT NULL;

  CREATE TABLE sessions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT UNIQUE, -- null while a fork or import is written, and while a purge erases it
    gateway TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    cwd TEXT,
    model TEXT,
    agent_state TEXT,
    forked_from TEXT,
    forked_at INTEGER,
    title INTEGER, -- a payload
    last_event INTEGER NOT NULL DEFAULT 0, -- later events are not yet, or no longer, part of the log
    turns INTEGER NOT NULL DEFAULT 0,
    input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    cost_usd REAL
  ) STRICT;
  CREATE INDEX sessions_by_gateway ON sessions (gateway, created_at) WHERE id IS NOT NULL;
  CREATE INDEX sessions_by_activity ON sessions (active_at) WHERE id IS NOT NULL;
  CREATE INDEX sessions_by_folder ON sessions (cwd);

  CREATE TABLE gateways (name TEXT PRIMARY KEY, open_sessions INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TRIGGER count_open_sessions AFTER UPDATE OF id, closed ON sessions BEGIN
    INSERT INTO gateways
    VALUES (new.gateway, (new.id IS NOT NULL AND NOT new.closed) - (old.id IS NOT NULL AND NOT old.closed))
    ON CONFLICT DO UPDATE SET open_sessions = open_sessions + excluded.open_sessions;
  END;

  CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, -- rises across all sessions, so the search index can follow it
    session INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    run_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    turn INTEGER,
    payload INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX log ON events (session, id);
  CREATE UNIQUE INDEX turns ON events (session, turn) WHERE turn IS NOT NULL;
  CREATE INDEX events_by_payload ON events (payload);

  CREATE TABLE runs (
    session INTEGER NOT NULL,
    id TEXT NOT NULL,
    origin TEXT NOT NULL,
    first_event INTEGER NOT NULL,
    closing_event INTEGER,
    idempotency_key TEXT,
    input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX open_runs ON runs (session) WHERE closing_event IS NULL;
  CREATE INDEX runs_by_key ON runs (session, idempotency_key, first_event) WHERE idempotency_key IS NOT NULL;

  CREATE TABLE usage (
    day TEXT NOT NULL,
    gateway TEXT NOT NULL,
    runs INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost_usd REAL,
    PRIMARY KEY (day, gateway)
  ) STRICT, WITHOUT ROWID;

  -- Sessions with a fork, import or purge under way. After a crash, what lies past their last_event is erased.
  CREATE TABLE unsettled (session INTEGER PRIMARY KEY) STRICT;
  -- Erased turns that the search index may still hold.
  CREATE TABLE erased_turns (seq INTEGER PRIMARY KEY) STRICT;
  `,
  memoryTables,
  `
  -- Sessions that have gone to or come from another node. A row outlives a purge, so the old address still answers.
  CREATE TABLE moves (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    count INTEGER NOT NULL,
    moved_to TEXT -- null while the session is here
  ) STRICT, WITHOUT ROWID;
  `,
  `
  -- The last note of the journal whose changes the record holds.
  CREATE TABLE journal_position (note INTEGER NOT NULL) STRICT;
  INSERT INTO journal_position VALUES (0);
  `,
];
