// The search index is a database of its own, derived from the record, so it costs an append nothing and can be
// thrown away. It is cut into shards, because FTS5 reads all of a term's rows to rank any of them or to expand a prefix.
import { join } from "node:path";
import { Connection, hasSqliteCode, privateFile, removeDatabase } from "../database/connection.ts";

/** Tokens depend on the Unicode tables as well as on our code. An index of another version is rebuilt. */
export const indexVersion = `1, Unicode ${process.versions.unicode}`;

export const indexFile = (dataDir: string): string => join(dataDir, "search.db");

const schema = `
  -- The last event that was read, and enough of it to notice when the record has been swapped for another.
  CREATE TABLE progress (version TEXT NOT NULL, seq INTEGER NOT NULL, at INTEGER) STRICT;
  CREATE TABLE shards (
    id INTEGER PRIMARY KEY, -- its first turn's seq
    size INTEGER NOT NULL,
    earliest INTEGER NOT NULL,
    latest INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE turns (seq INTEGER PRIMARY KEY, session INTEGER NOT NULL, turn INTEGER NOT NULL, at INTEGER NOT NULL) STRICT;
  INSERT INTO progress VALUES ('${indexVersion}', 0, NULL)`;

export const shardTable = (id: number): string => `shard_${id}`;

export function createShard(index: Connection, id: number): void {
  index.raw.exec(`CREATE VIRTUAL TABLE ${shardTable(id)}
    USING fts5(message, details, facets, tokenize = ascii, content = '', contentless_delete = 1)`);
}

export const isDamage = (error: unknown): boolean => hasSqliteCode(error, "CORRUPT", "NOTADB");

/** Opens an index. One that is damaged, of another version or of another record is replaced by an empty one. */
export function openIndex(file: string, record: Connection): Connection {
  const index = new Connection(privateFile(file));
  let isUsable = false;
  try {
    index.raw.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA secure_delete = ON;
      PRAGMA temp_store = MEMORY;
      PRAGMA cache_size = -8000;
      PRAGMA wal_autocheckpoint = 256; -- pages. A larger sync would keep a message's own waiting.
      PRAGMA journal_size_limit = ${8 * 2 ** 20}`);
    if (index.value("SELECT count(*) FROM sqlite_schema") === 0) index.transaction(() => index.raw.exec(schema));
    isUsable = follows(index, record);
  } catch (error) {
    if (!isDamage(error)) throw error;
  } finally {
    if (!isUsable) index.close();
  }
  if (isUsable) return index;
  removeDatabase(file);
  return openIndex(file, record);
}

function follows(index: Connection, record: Connection): boolean {
  if (index.value<string>("SELECT version FROM progress") !== indexVersion) return false;
  const seq = index.value("SELECT seq FROM progress");
  const at = record.value<number | undefined>("SELECT at FROM events WHERE seq = ?", seq);
  return at === undefined ? seq <= lastSeq(record) : at === index.value("SELECT at FROM progress");
}

/** The highest seq that the record has given out. */
export const lastSeq = (record: Connection): number =>
  record.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'") ?? 0;
