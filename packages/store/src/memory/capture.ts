// Conversations that took place elsewhere, as closed sessions of the record.
import { createHash } from "node:crypto";
import { type NewTurn, type Session, SumeruError } from "@sumeru/core";
import { ulid } from "ulid";
import type { Connection } from "../database/connection.ts";
import { append, recordable } from "../log/append.ts";
import { addSession, findSession, nameSession, requireSession } from "../log/sessions.ts";
import type { LogEntry } from "../store.ts";
import type { Commit } from "../writing/queue.ts";
import type { CapturedMessage, Conversation } from "./contract.ts";

/** One commit holds the event loop, so a long conversation takes several. */
const stepMessages = 400;

type ConversationKey = Pick<Conversation, "project" | "id">;

const digestOf = ({ project, id }: ConversationKey) =>
  createHash("sha256")
    .update(JSON.stringify([project, id]))
    .digest();

/** A conversation is known by its folder too, whose project changes when a worktree is removed or git is set up. */
const digestsOf = ({ project, id, cwd = project }: ConversationKey & { cwd?: string }) =>
  [project, cwd].map((place) => digestOf({ project: place, id }));

/** The session that holds a conversation. Its id is null once it has been purged. */
function holderOf(db: Connection, conversation: ConversationKey) {
  return db.get<{ key: number; id: string | null; captured: number }>(
    `SELECT session AS key, s.id, s.captured FROM (
      SELECT session FROM native_ids WHERE id = ? UNION ALL SELECT session FROM captures WHERE conversation IN (?, ?)
    ) LEFT JOIN sessions s ON s.key = session`,
    conversation.id,
    ...digestsOf(conversation),
  );
}

export function capturedAs(db: Connection, conversation: ConversationKey): Session | null {
  const id = holderOf(db, conversation)?.id;
  return id ? findSession(db, id) : null;
}

export async function capture(
  db: Connection,
  commit: Commit,
  conversation: Conversation,
  messages: CapturedMessage[],
): Promise<Session> {
  let id = "";
  for (let start = 0; start < messages.length; start += stepMessages) {
    id = await commit(() => addNew(db, conversation, messages.slice(start, start + stepMessages)));
  }
  return requireSession(db, id);
}

function addNew(db: Connection, conversation: Conversation, messages: CapturedMessage[]): string {
  const { key, id, captured } = holderOf(db, conversation) ?? open(db, conversation, messages[0]?.turn);
  if (id === null) {
    throw new SumeruError("session_not_found", "This conversation was purged, so it is not captured again.");
  }
  if (!captured) return id;
  const isNew = ({ digest }: CapturedMessage) =>
    db.run("INSERT OR IGNORE INTO captured_messages VALUES (?, ?)", key, digest).changes > 0;
  for (const turns of runsOf(messages.filter(isNew).map(({ turn }) => turn))) {
    append(db, id, entriesOf(turns).map(recordable), timeOf(turns.at(-1)));
  }
  return id;
}

function open(db: Connection, conversation: Conversation, first: NewTurn | undefined) {
  const { agent, project, cwd } = conversation;
  const { key } = addSession(db, { gateway: agent, config: { cwd }, project }, timeOf(first));
  db.run("UPDATE sessions SET captured = 1, closed = 1 WHERE key = ?", key);
  for (const digest of digestsOf(conversation)) db.run("INSERT OR IGNORE INTO captures VALUES (?, ?)", digest, key);
  return { key, id: nameSession(db, key, `ses_${ulid()}`).id, captured: 1 };
}

const timeOf = (turn: NewTurn | undefined): number => Date.parse(turn?.timestamp ?? "");

/** Each user message begins a run. */
function runsOf(turns: NewTurn[]): NewTurn[][] {
  const runs: NewTurn[][] = [];
  for (const turn of turns) {
    if (turn.role === "user" || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(turn);
  }
  return runs;
}

function entriesOf(turns: NewTurn[]): LogEntry[] {
  const runId = `run_${ulid()}`;
  const turnCount = turns.filter(({ role }) => role === "assistant").length;
  const durationMs = Math.max(0, timeOf(turns.at(-1)) - timeOf(turns[0]));
  return [
    { event: "run", runId, value: { runId, origin: turns[0]?.role === "user" ? "message" : "agent" } },
    ...turns.map((value) => ({ event: "turn", runId, value }) as const),
    { event: "done", runId, value: { turnCount, tokens: null, durationMs, costUsd: null } },
  ];
}
