import { resolve } from "node:path";
import { ulid } from "ulid";
import { exportSession, importer } from "./bundles/transfer.ts";
import { groupCommit } from "./database/group-commit.ts";
import { ownRecord } from "./database/open.ts";
import { append, recordable } from "./log/append.ts";
import { fork } from "./log/fork.ts";
import { graft } from "./log/graft.ts";
import { readLogPage } from "./log/page.ts";
import { findNode } from "./log/payloads.ts";
import { readEvents, readTurns } from "./log/read.ts";
import { findRun, openRuns } from "./log/runs.ts";
import {
  addSession,
  changeSession,
  findMove,
  findSession,
  listSessions,
  nameSession,
  requireSession,
} from "./log/sessions.ts";
import { usage } from "./log/usage.ts";
import { openMemory } from "./memory/open-memory.ts";
import { recallFile } from "./memory/recall/index-file.ts";
import { ask } from "./search/ask.ts";
import { follower } from "./search/follow.ts";
import { indexFile, removeIndex } from "./search/index-file.ts";
import { sharedStore } from "./shared-store.ts";
import type { Store } from "./store.ts";
import { Thread } from "./threads/thread.ts";
import { upkeep } from "./upkeep/upkeep.ts";

/** Opens the record in a data directory, which this process then owns until `close`. */
export async function openStore(folder: string): Promise<Store> {
  const dataDir = resolve(folder);
  const { db, isNewHere, release } = ownRecord(dataDir);
  if (isNewHere) for (const file of [indexFile, recallFile]) removeIndex(file(dataDir));
  const threads = {
    search: new Thread(dataDir, 60_000),
    recall: new Thread(dataDir, 600_000),
    bundles: new Thread(dataDir, 2000),
    upkeep: new Thread(dataDir, 5000),
  };
  const commit = groupCommit(db, follower(db, threads.search));
  const { undo, recover, ...care } = upkeep(dataDir, db, commit, threads);
  const grafting = { db, commit, undo };
  const importBundle = importer(threads.bundles, grafting);
  await recover();

  return {
    createSession: (session) => commit(() => nameSession(db, addSession(db, session).key, `ses_${ulid()}`)),
    forkSession: (source, atTurn, session) => graft(grafting, fork(db, source, atTurn, session)),
    updateSession: (id, change) => commit(() => changeSession(db, id, change)),
    session: (id) => findSession(db, id),
    move: (id) => findMove(db, id),
    sessions: (gateway, page) => listSessions(db, gateway, page),
    openSessionCount: (gateway) => db.value("SELECT open_sessions FROM gateways WHERE name = ?", gateway) ?? 0,
    agentState: (id) => db.value<string | null>("SELECT agent_state FROM sessions WHERE id = ?", id) ?? null,

    async append(sessionId, entries) {
      const copies = entries.map(recordable);
      return commit(() => append(db, sessionId, copies));
    },
    events: (sessionId, after, runId) => readEvents(db, sessionId, after, runId),
    turns: (sessionId, from) => ({ [Symbol.iterator]: () => readTurns(db, sessionId, from) }),
    logPage: (sessionId, page) => readLogPage(db, sessionId, page),
    findRun: (sessionId, by) => findRun(db, sessionId, by),
    openRuns: () => openRuns(db),
    node: (hash) => findNode(db, hash),

    search: (query) => ask(db, threads.search, query),
    usage: (days) => usage(db, days),
    exportSession: async (id, format) => exportSession(threads.bundles, requireSession(db, id), format),
    importBundle,
    only: (gateways) => sharedStore(db, threads.search, importBundle, gateways),
    ...care,
    memory: openMemory(db, commit, threads.recall),
    async close() {
      await Promise.all(Object.values(threads).map((thread) => thread.close()));
      // The writes that are waiting go first.
      await commit(() => {}).catch(() => {});
      release();
    },
  };
}
