// The turns that match an FTS5 expression and some filters. Any kind of query can be built on this.
import { resolve } from "node:path";
import type { Connection } from "../database/connection.ts";
import { findHead } from "../log/sessions.ts";
import { facet, noFolder } from "./document.ts";
import { type Filters, periodOf, sessionCondition } from "./filters.ts";
import { fold } from "./fold.ts";
import { shardTable } from "./index-file.ts";

export interface Databases {
  index: Connection;
  record: Connection;
}

export interface Match {
  seq: number;
  /** The session's key. */
  session: number;
  turn: number;
  /** In (0, 1). */
  score: number;
}

/**
 * BM25 as a share of the most that the same terms could score, which unbounded weights give. That takes each shard's
 * own term rarities out of the scale, so scores compare across shards. A word in a message counts as three elsewhere.
 */
const scoreIn = (table: string) => `coalesce(bm25(${table}, 3, 1, 0) / bm25(${table}, 1e12, 1e12, 0), 0)`;

/** Lazily, newest first. An empty expression matches every turn that passes the filters. */
export function* matchingTurns({ index, record }: Databases, expression: string, filters: Filters): Generator<Match> {
  const { since, until } = periodOf(filters);
  const match = [expression && `(${expression})`, ...facetsOf(record, filters)].filter(Boolean).join(" AND ");
  const turnsOf = visibleTurns(record, filters);
  const shards = "SELECT id FROM shards WHERE latest >= ? AND earliest <= ? ORDER BY id DESC";
  for (const table of index.column<number>(shards, since, until).map(shardTable)) {
    const rows = index.tuples<[number, number, number, number]>(
      `SELECT t.seq, t.session, t.turn, ${scoreIn(table)} FROM ${table} CROSS JOIN turns t ON t.seq = ${table}.rowid
      WHERE ${table} MATCH ? AND t.at BETWEEN ? AND ? ORDER BY ${table}.rowid DESC`,
      match,
      since,
      until,
    );
    for (const [seq, session, turn, score] of rows) if (turn < turnsOf(session)) yield { seq, session, turn, score };
  }
}

function facetsOf(record: Connection, { role, tool, gateway, session, folder }: Filters): (string | undefined)[] {
  return [
    role && facet("role", role),
    tool && facet("tool", fold(tool)),
    gateway && facet("gateway", gateway),
    session && facet("session", findHead(record, session)?.key ?? 0),
    // A session can get its folder after its turns were indexed.
    folder && `(${facet("folder", resolve(folder))} OR ${noFolder})`,
  ];
}

/** How many of a session's turns count: none if it fails the filters, and not those of an unfinished import. */
function visibleTurns(record: Connection, filters: Filters): (key: number) => number {
  const { sql, values } = sessionCondition(filters);
  const isAnyHidden = record.value("SELECT EXISTS (SELECT 1 FROM unsettled) OR EXISTS (SELECT 1 FROM erased_turns)");
  // Usually every indexed turn counts, which saves a look-up for each session.
  if (!isAnyHidden && !Object.values(values).some(Boolean)) return () => Number.POSITIVE_INFINITY;
  const query = `SELECT turns FROM sessions s WHERE key = ? AND ${sql}`;
  const known = new Map<number, number>();
  return (key) => {
    if (!known.has(key)) known.set(key, record.value(query, key, values) ?? 0);
    return known.get(key) as number;
  };
}
