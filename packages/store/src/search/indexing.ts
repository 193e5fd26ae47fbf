import type { NewTurn } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { detailsOf, type IndexedSession, sessionFacets, tokenColumn, turnFacets } from "./document.ts";
import { createShard, shardTable } from "./index-file.ts";

/** In characters of the turns' JSON. It bounds what one step of a search, and of a purge, has to read. */
const shardSize = 24 * 2 ** 20;
const batchSize = 2 ** 19;
const batchTurns = 5000;
const mergePages = 64;

interface Row {
  seq: number;
  at: number;
  key: number;
  json: string;
}

/** Indexes the next batch of turns, and says whether there were any events left to read. */
export function indexBatch(index: Connection, record: Connection, sizeLimit = shardSize): boolean {
  const after = index.value("SELECT seq FROM progress");
  const batch = record.transaction(() => readBatch(record, after, Math.min(batchSize, sizeLimit)));
  const { last } = batch;
  if (!last) return false;
  const filled = index.transaction(() => {
    index.run("UPDATE progress SET seq = ?, at = ?", last.seq, last.at);
    return batch.rows.length > 0 && addTurns(index, batch, sizeLimit);
  });
  if (filled) mergeGently(index, filled);
  return true;
}

interface Batch {
  rows: Row[];
  size: number;
  /** Those of each row's session, by its key. */
  facets: Map<number, string>;
  /** The last event that was read or passed over. */
  last: Pick<Row, "seq" | "at"> | undefined;
}

function readBatch(record: Connection, after: number, sizeLimit: number): Batch {
  const turns = record.tuples<[number, number, number, string]>(
    `SELECT e.seq, e.at, e.session, p.json FROM events e NOT INDEXED CROSS JOIN payloads p ON p.id = e.payload
    WHERE e.seq > ? AND e.turn IS NOT NULL AND p.json IS NOT NULL ORDER BY e.seq`,
    after,
  );
  const rows: Row[] = [];
  let size = 0;
  const isFull = (): boolean => size >= sizeLimit || rows.length >= batchTurns;
  for (const [seq, at, key, json] of turns) {
    rows.push({ seq, at, key, json });
    size += json.length;
    if (isFull()) break;
  }
  const facets = new Map<number, string>();
  for (const { key } of rows) {
    if (facets.has(key)) continue;
    const session = record.get<IndexedSession>("SELECT key, gateway, cwd FROM sessions WHERE key = ?", key);
    facets.set(key, session ? sessionFacets(session) : "");
  }
  const lastEvent = "SELECT seq, at FROM events WHERE seq > ? ORDER BY seq DESC LIMIT 1";
  return { rows, size, facets, last: isFull() ? rows.at(-1) : record.get(lastEvent, after) };
}

/** Gives the shard's table if that is now full. */
function addTurns(index: Connection, { rows, size, facets }: Batch, sizeLimit: number): string | null {
  const newest = index.get<{ id: number; size: number }>("SELECT id, size FROM shards ORDER BY id DESC LIMIT 1");
  const shard = newest && newest.size < sizeLimit ? newest : { id: (rows[0] as Row).seq, size: 0 };
  if (shard !== newest) createShard(index, shard.id);
  const table = shardTable(shard.id);

  const insert = `INSERT INTO ${table} (rowid, message, details, facets) VALUES (?, ?, ?, ?)`;
  const times = rows.map((row) => {
    const turn: NewTurn & { index: number } = JSON.parse(row.json);
    const at = Date.parse(turn.timestamp) || row.at;
    index.run("INSERT INTO turns VALUES (?, ?, ?, ?)", row.seq, row.key, turn.index, at);
    index.run(
      insert,
      BigInt(row.seq),
      tokenColumn([turn.content]),
      tokenColumn(detailsOf(turn)),
      `${facets.get(row.key)} ${turnFacets(turn)}`,
    );
    return at;
  });
  index.run(
    `INSERT INTO shards VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET size = size + excluded.size, earliest = min(earliest, excluded.earliest), latest = max(latest, excluded.latest)`,
    shard.id,
    size,
    Math.min(...times),
    Math.max(...times),
  );
  return shard.size + size >= sizeLimit ? table : null;
}

/** Merges a shard into one segment, a little in each commit, since a message's sync waits behind what is being synced. */
function mergeGently(index: Connection, table: string): void {
  const changes = () => index.value("SELECT total_changes()");
  // A negative size begins a merge of all segments, and a positive one goes on with it.
  for (let [pages, before] = [-mergePages, -2]; changes() - before >= 2; pages = mergePages) {
    before = changes();
    index.run(`INSERT INTO ${table} (${table}, rank) VALUES ('merge', ?)`, BigInt(pages));
  }
}

/** Removes erased turns from the newest shard that holds any, leaving no byte of them. Says whether there was one. */
export function scrubShard(index: Connection, record: Connection): boolean {
  const shards = index.column<number>("SELECT id FROM shards ORDER BY id DESC");
  for (const [position, id] of shards.entries()) {
    const table = shardTable(id);
    const end = shards[position - 1] ?? Number.MAX_SAFE_INTEGER;
    const erased = record
      .column<number>("SELECT seq FROM erased_turns WHERE seq >= ? AND seq < ?", id, end)
      .filter((seq) => index.get("SELECT 1 FROM turns WHERE seq = ?", seq));
    if (erased.length === 0) continue;
    index.transaction(() => {
      for (const seq of erased) {
        index.run("DELETE FROM turns WHERE seq = ?", seq);
        index.run(`DELETE FROM ${table} WHERE rowid = ?`, BigInt(seq));
      }
      index.run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
      for (const part of ["data", "idx"]) rewrite(index, `${table}_${part}`);
    });
    return true;
  }
  return false;
}

/** Pages in use can hold stale copies of rows that SQLite has moved. Emptying a table zeroes all of its pages. */
function rewrite(index: Connection, table: string): void {
  // FTS5's own tables are otherwise read-only.
  index.raw.unsafeMode(true);
  try {
    index.raw.exec(`
      CREATE TEMP TABLE kept AS SELECT * FROM ${table};
      DELETE FROM ${table};
      INSERT INTO ${table} SELECT * FROM kept;
      DROP TABLE kept`);
  } finally {
    index.raw.unsafeMode(false);
  }
}
