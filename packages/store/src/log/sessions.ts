import { type Session, SumeruError, type Turn } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { NewSession, Page, SessionChange, SessionTip, Store } from "../store.ts";
import { putPayload } from "./payloads.ts";

const titleLength = 120;

/** Where a session's log ends. */
export interface Head {
  key: number;
  lastEvent: number;
  turns: number;
  title: number | null;
  activeAt: number;
  /** The payload of the first user turn, until the head is saved with a title. */
  firstMessage?: number;
}

export interface SessionRow extends Head {
  id: string;
  gateway: string;
  createdAt: number;
  closed: number;
  cwd: string | null;
  model: string | null;
  forkedFrom: string | null;
  forkedAt: number;
  movedTo: string | null;
  titleJson: string | null;
  input: number;
  output: number;
  costUsd: number | null;
}

export const headColumns = "s.key, s.last_event AS lastEvent, s.turns, s.title, s.active_at AS activeAt";

export const selectSessions = `
  SELECT ${headColumns}, s.id, gateway, created_at AS createdAt, closed, cwd, model, forked_from AS forkedFrom,
    forked_at AS forkedAt, input_tokens AS input, output_tokens AS output, cost_usd AS costUsd,
    (SELECT json FROM payloads WHERE id = s.title) AS titleJson,
    (SELECT moved_to FROM moves WHERE id = s.id) AS movedTo
  FROM sessions s`;

export function toSession(row: SessionRow): Session {
  const config: Session["config"] = {};
  if (row.cwd !== null) config.cwd = row.cwd;
  if (row.model !== null) config.model = row.model;
  const session: Session = {
    id: row.id,
    gateway: row.gateway,
    status: row.closed ? "closed" : "idle",
    createdAt: new Date(row.createdAt).toISOString(),
    config,
    title: row.titleJson && JSON.parse(row.titleJson),
    turns: row.turns,
    lastEventId: row.lastEvent,
    lastActiveAt: new Date(row.activeAt).toISOString(),
    tokens: { input: row.input, output: row.output },
    costUsd: row.costUsd,
    forkedFrom: row.forkedFrom === null ? null : { sessionId: row.forkedFrom, atTurn: row.forkedAt },
  };
  if (row.movedTo !== null) session.movedTo = row.movedTo;
  return session;
}

// A text that is built once is found at once among the prepared statements.
const sessionById = `${selectSessions} WHERE s.id = ?`;
const headById = `SELECT ${headColumns} FROM sessions s WHERE id = ?`;

export function findSession(db: Connection, id: string): Session | null {
  const row = db.get<SessionRow>(sessionById, id);
  return row ? toSession(row) : null;
}

export interface StoredTip extends SessionTip {
  key: number;
  /** False while an import extends the session. */
  isSettled: boolean;
  /** The greatest of its runs' ids, or "". */
  topRunId: string;
}

type TipRow = Pick<SessionRow, "key" | "gateway" | "closed" | "movedTo" | "turns" | "lastEvent">;

export function findTip(db: Connection, id: string): StoredTip | null {
  const row = db.get<TipRow & { unsettled: number; topRunId: string | null }>(
    `SELECT key, gateway, closed, turns, last_event AS lastEvent, (SELECT moved_to FROM moves WHERE id = s.id) AS movedTo,
      key IN unsettled AS unsettled, (SELECT max(id) FROM runs WHERE session = s.key) AS topRunId
    FROM sessions s WHERE id = ?`,
    id,
  );
  if (!row) return null;
  return {
    id,
    key: row.key,
    gateway: row.gateway,
    status: row.closed ? "closed" : "idle",
    movedTo: row.movedTo ?? undefined,
    isSettled: !row.unsettled,
    turns: row.turns,
    lastEventId: row.lastEvent,
    topRunId: row.topRunId ?? "",
  };
}

export const findMove = (db: Connection, id: string): ReturnType<Store["move"]> =>
  db.get(`SELECT gateway, count, moved_to AS "to" FROM moves WHERE id = ?`, id) ?? null;

/** A condition on `sessions s`, for the JSON list `@shared`. A captured session may bear a gateway's name too. */
export const isShared = "NOT s.captured AND s.gateway IN (SELECT value FROM json_each(@shared))";

export const requireSession = (db: Connection, id: string): Session => findSession(db, id) ?? notFound(id);

export const findHead = (db: Connection, id: string): Head | undefined => db.get<Head>(headById, id);

export const requireHead = (db: Connection, id: string): Head => findHead(db, id) ?? notFound(id);

export function notFound(id: string): never {
  throw new SumeruError("session_not_found", `There is no session ${id}. It may have been purged.`);
}

export function listSessions(db: Connection, gateway: string, { limit, offset }: Page, condition = "1"): Session[] {
  const sql = `${selectSessions} WHERE key IN (
    SELECT key FROM sessions WHERE gateway = ? AND id IS NOT NULL AND ${condition}
    ORDER BY created_at, key LIMIT ? OFFSET ?
  ) ORDER BY created_at, key`;
  return db.all<SessionRow>(sql, gateway, limit, offset).map(toSession);
}

/** Adds a session that nobody sees until `nameSession`. */
export function addSession(db: Connection, { gateway, config, project }: NewSession, createdAt = Date.now()): Head {
  const sql = "INSERT INTO sessions (gateway, cwd, model, project, created_at, active_at) VALUES (?, ?, ?, ?, ?, ?)";
  const key = db.insert(sql, gateway, config.cwd, config.model, project, createdAt, createdAt);
  return { key, lastEvent: 0, turns: 0, title: null, activeAt: createdAt };
}

export function nameSession(db: Connection, key: number, id: string): Session {
  db.run("UPDATE sessions SET id = ? WHERE key = ?", id, key);
  return requireSession(db, id);
}

export function saveHead(db: Connection, { key, lastEvent, turns, title, activeAt, firstMessage }: Head): void {
  const sql = "UPDATE sessions SET last_event = ?, turns = ?, title = ?, active_at = ? WHERE key = ?";
  db.run(sql, lastEvent, turns, title ?? (firstMessage && putTitle(db, firstMessage)), activeAt, key);
}

function putTitle(db: Connection, payload: number): number {
  const { content } = JSON.parse(db.value<string>("SELECT json FROM payloads WHERE id = ?", payload)) as Turn;
  const start = content.trimStart().slice(0, titleLength * 20);
  const title = [...start.replaceAll(/\s+/g, " ")].slice(0, titleLength).join("").trimEnd();
  return putPayload(db, JSON.stringify(title.toWellFormed()));
}

export function changeSession(db: Connection, id: string, { closed, move, config, agentState }: SessionChange): void {
  const { key } = requireHead(db, id);
  if (closed) db.run("UPDATE sessions SET closed = 1 WHERE key = ?", key);
  if (move) {
    db.run("REPLACE INTO moves SELECT id, gateway, ?, ? FROM sessions WHERE key = ?", move.count, move.to, key);
    db.run("UPDATE sessions SET closed = ? WHERE key = ?", Number(move.to !== null), key);
  }
  if (config) db.run("UPDATE sessions SET cwd = ?, model = ? WHERE key = ?", config.cwd, config.model, key);
  if (agentState !== undefined) db.run("UPDATE sessions SET agent_state = ? WHERE key = ?", agentState, key);
}
