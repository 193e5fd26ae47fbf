/** Memory's step among the record's migrations. */
export const memoryTables = `
  ALTER TABLE sessions ADD COLUMN project TEXT; -- null if the session named no folder
  ALTER TABLE sessions ADD COLUMN captured INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX sessions_by_project ON sessions (project) WHERE project IS NOT NULL;

  -- A row outlives its session, so that a purged conversation is not captured again.
  CREATE TABLE captures (
    conversation BLOB PRIMARY KEY, -- a digest of the project and the caller's id
    session INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE captured_messages (
    session INTEGER NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (session, digest)
  ) STRICT, WITHOUT ROWID;

  -- The ids by which agents know the house's own sessions, so that their transcripts are not captured as well.
  CREATE TABLE native_ids (id TEXT PRIMARY KEY, session INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TRIGGER note_native_ids AFTER UPDATE OF agent_state ON sessions BEGIN
    INSERT OR IGNORE INTO native_ids
    SELECT atom, new.key FROM json_tree(iif(json_valid(new.agent_state), new.agent_state, json_quote(new.agent_state)))
    WHERE type = 'text' AND length(atom) BETWEEN 16 AND 128; -- a shorter one could be a caller's by chance
  END;

  -- By payload, which a fork shares with its source.
  CREATE TABLE forgotten (payload INTEGER PRIMARY KEY) STRICT;

  -- What a memory service has been given. It summarises each stretch of a session's turns on its own.
  CREATE TABLE stretches (
    session INTEGER NOT NULL,
    service TEXT NOT NULL,
    first INTEGER NOT NULL,
    next INTEGER NOT NULL, -- the turn after its last
    delivered INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, service, first)
  ) STRICT, WITHOUT ROWID;

  CREATE TRIGGER erase_memory AFTER DELETE ON sessions BEGIN
    DELETE FROM captured_messages WHERE session = old.key;
    DELETE FROM stretches WHERE session = old.key;
  END;
`;
