// Which turns are memories. The rule is written here alone, and every read of memory goes through it.
import {
  type Memory,
  maxRecallCharacters,
  type Reply,
  type Turn,
  turnWithoutRecalled,
  withoutRecalled,
} from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { readTurns } from "../log/read.ts";
import type { Scope, TurnKey } from "./contract.ts";
import { sessionKey } from "./openings.ts";

export const feedsMemory = "s.id IS NOT NULL AND (s.captured OR s.gateway IN (SELECT value FROM json_each(@gateways)))";
/** A condition on `sessions s`, with `scopeValues`. */
export const sessionInScope = `s.project = @project AND ${feedsMemory}`;
/** A fork's inherited turns are its source's memories: they go when that is purged, and stay in its project. */
export const turnInScope = `${sessionInScope} AND e.turn > coalesce(s.forked_at, -1)
  AND NOT EXISTS (SELECT 1 FROM forgotten WHERE payload = e.payload)`;

export const scopeValues = ({ project, gateways }: Scope) => ({ project, gateways: JSON.stringify(gateways) });

export interface MemoryRow {
  seq: number;
  payload: number;
  hash: string;
  sessionKey: number;
  sessionId: string;
  gateway: string;
  json: string;
}

export const selectMemories = `SELECT e.seq, e.payload, p.hash, s.key AS sessionKey, s.id AS sessionId, s.gateway, p.json
  FROM events e CROSS JOIN sessions s ON s.key = e.session CROSS JOIN payloads p ON p.id = e.payload`;

export function findRow(db: Connection, scope: Scope, by: TurnKey | { seq: number }): MemoryRow | undefined {
  const which = "seq" in by ? "e.seq = @seq" : `e.session = ${sessionKey} AND e.turn = @index`;
  const sql = `${selectMemories} WHERE ${which} AND e.turn < s.turns AND ${turnInScope}`;
  return db.get<MemoryRow>(sql, { ...by, ...scopeValues(scope) });
}

/** With the whole of its content. */
export function toMemory({ sessionId, gateway, json }: MemoryRow): Memory {
  const { index, role, content, timestamp }: Turn = JSON.parse(json);
  const id = `${sessionId}:${index}`;
  return { id, sessionId, index, gateway, role, content: withoutRecalled(content), shortened: false, timestamp };
}

export function cutShort(memory: Memory): Memory {
  if (memory.content.length <= maxRecallCharacters) return memory;
  return { ...memory, content: memory.content.slice(0, maxRecallCharacters).toWellFormed(), shortened: true };
}

export function readInScope(db: Connection, scope: Scope, sessionId: string, from: number): Iterable<Turn> | null {
  const values = { sessionId, ...scopeValues(scope) };
  const start = db.value<number | undefined>(
    `SELECT coalesce(forked_at + 1, 0) FROM sessions s WHERE id = @sessionId AND ${sessionInScope}`,
    values,
  );
  if (start === undefined) return null;
  return (function* () {
    for (const turn of readTurns(db, sessionId, Math.max(start, from))) {
      if (findRow(db, scope, { sessionId, index: turn.index })) yield turnWithoutRecalled(turn);
    }
  })();
}

export function listProjects(db: Connection, gateways: string[]): Reply<"project-list"> {
  return db
    .all<{ project: string; sessions: number; at: number }>(
      `SELECT project, count(*) AS sessions, max(active_at) AS at FROM sessions s
      WHERE project IS NOT NULL AND turns > 0 AND ${feedsMemory} GROUP BY project ORDER BY at DESC`,
      { gateways: JSON.stringify(gateways) },
    )
    .map(({ at, ...project }) => ({ ...project, lastActiveAt: new Date(at).toISOString() }));
}
