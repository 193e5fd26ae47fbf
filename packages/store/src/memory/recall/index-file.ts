// The recall index is derived from the record, one project at a time and only once that project is asked about.
// It is not the search index, because recall ranks every turn that has any of the words, by that project's own
// statistics: FTS5 takes half a second for that where a word is common.
import { join } from "node:path";
import { Connection, privateFile } from "../../database/connection.ts";
import { indexVersion } from "../../search/index-file.ts";

/** Raise it when words or keys change. All projects are then indexed again, and their vectors are kept. */
const layout = 2;
/** A project that was indexed by another version is indexed again. */
export const recallVersion = `${layout}, tokens ${indexVersion}`;

export const recallFile = (dataDir: string): string => join(dataDir, "recall.db");

/** It is not mapped into memory. That is a little faster, but a file that is cut short would then kill the house. */
export function openRecallIndex(file: string): Connection {
  const index = new Connection(privateFile(file));
  try {
    index.raw.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA secure_delete = ON;
      PRAGMA cache_size = -64000;
      PRAGMA journal_size_limit = ${8 * 2 ** 20};
      CREATE TABLE IF NOT EXISTS projects (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE, -- a digest
        basis TEXT NOT NULL, -- the version and the gateways that it was indexed with
        seq INTEGER NOT NULL, -- the last event that was read
        at INTEGER -- that event's time, to notice when the record has been swapped for another
      ) STRICT;
      CREATE TABLE IF NOT EXISTS segments (
        id INTEGER PRIMARY KEY,
        project INTEGER NOT NULL,
        first INTEGER NOT NULL, -- the seqs of its first and last turn
        last INTEGER NOT NULL,
        turns BLOB NOT NULL
      ) STRICT;
      CREATE INDEX IF NOT EXISTS segments_by_project ON segments (project, first, last);
      -- segments.ts says how a key is made.
      CREATE TABLE IF NOT EXISTS postings (key INTEGER PRIMARY KEY, list BLOB NOT NULL) STRICT;
      -- These outlast a project's other rows, since making them again can cost money.
      CREATE TABLE IF NOT EXISTS vectors (
        seq INTEGER PRIMARY KEY,
        basis TEXT NOT NULL, -- a digest of the model and the turn's hash
        vector BLOB NOT NULL
      ) STRICT`);
    if (index.value("PRAGMA user_version") !== layout) {
      const empty = "DELETE FROM postings; DELETE FROM segments; DELETE FROM projects";
      index.transaction(() => index.raw.exec(`${empty}; PRAGMA user_version = ${layout}`));
    }
    return index;
  } catch (error) {
    index.close();
    throw error;
  }
}
