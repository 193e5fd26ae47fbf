import { SumeruError } from "@sumeru/core";
import { ulid } from "ulid";
import { groupCommit } from "./database/group-commit.ts";
import { ownRecord } from "./database/open.ts";
import { append, recordable } from "./log/append.ts";
import { fork } from "./log/fork.ts";
import { findNode } from "./log/payloads.ts";
import { readEvents, readTurns } from "./log/read.ts";
import { findRun, openRuns } from "./log/runs.ts";
import { addSession, changeSession, findSession, listSessions, nameSession } from "./log/sessions.ts";
import { usage } from "./log/usage.ts";
import type { Store } from "./store.ts";

/** Opens the record in a data directory, which this process then owns until `close`. */
export async function openStore(dataDir: string): Promise<Store> {
  const { db, release } = ownRecord(dataDir);
  const commit = groupCommit(db);
  const unwritten = () => Promise.reject(new SumeruError("internal_error", "The store cannot do this yet."));

  return {
    createSession: (session) => commit(() => nameSession(db, addSession(db, session).key, `ses_${ulid()}`)),
    forkSession: (source, atTurn, session) => commit(() => fork(db, source, atTurn, session)),
    updateSession: (id, change) => commit(() => changeSession(db, id, change)),
    purgeSession: unwritten,
    session: (id) => findSession(db, id),
    sessions: (gateway, page) => listSessions(db, gateway, page),
    openSessionCount: (gateway) => db.value("SELECT open_sessions FROM gateways WHERE name = ?", gateway) ?? 0,
    agentState: (id) => db.value<string | null>("SELECT agent_state FROM sessions WHERE id = ?", id) ?? null,

    async append(sessionId, entries) {
      const copies = entries.map(recordable);
      return commit(() => append(db, sessionId, copies));
    },
    events: (sessionId, after, runId) => readEvents(db, sessionId, after, runId),
    turns: (sessionId, from) => ({ [Symbol.iterator]: () => readTurns(db, sessionId, from) }),
    findRun: (sessionId, by) => findRun(db, sessionId, by),
    openRuns: () => openRuns(db),
    node: (hash) => findNode(db, hash),

    search: unwritten,
    usage: (days) => usage(db, days),
    exportSession: unwritten,
    importBundle: unwritten,
    verify: unwritten,
    reindex: unwritten,
    backup: unwritten,
    async close() {
      await commit(() => {}).catch(() => {});
      release();
    },
  };
}
