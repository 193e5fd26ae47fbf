import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { ulid } from "ulid";
import { exportSession, importer } from "./bundles/transfer.ts";
import { removeDatabase } from "./database/connection.ts";
import { cannotOpen, ownRecord } from "./database/open.ts";
import { fork } from "./log/fork.ts";
import { graft } from "./log/graft.ts";
import { readLogPage } from "./log/page.ts";
import { findNode } from "./log/payloads.ts";
import { readTurns } from "./log/read.ts";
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
import { indexFile } from "./search/index-file.ts";
import { sharedStore } from "./shared-store.ts";
import type { Store } from "./store.ts";
import { Thread } from "./threads/thread.ts";
import { upkeep } from "./upkeep/upkeep.ts";
import { Journal, journalFile } from "./writing/journal.ts";
import { Keeper } from "./writing/keeper.ts";
import { WriteQueue } from "./writing/queue.ts";
import { Tails } from "./writing/tails.ts";

/**
 * Opens the record in a data directory, which this process then owns until `close`.
 * A `throwaway` one is removed after use, so it is never synced, and indexed only when it is searched.
 */
export async function openStore(folder: string, { throwaway = false } = {}): Promise<Store> {
  const dataDir = resolve(folder);
  const { db, isNewHere, release } = ownRecord(dataDir);
  if (throwaway) db.raw.pragma("synchronous = OFF");
  if (isNewHere) {
    rmSync(journalFile(dataDir), { force: true });
    for (const file of [indexFile, recallFile]) removeDatabase(file(dataDir));
  }
  const settle = () => keeper.settle();
  const threads = {
    search: new Thread(dataDir, 60_000, settle),
    recall: new Thread(dataDir, 600_000, settle),
    bundles: new Thread(dataDir, 2000, settle),
    upkeep: new Thread(dataDir, 5000, settle),
  };
  const tails = new Tails(db);
  const journal = new Journal(journalFile(dataDir), !throwaway);
  const keeper = new Keeper(db, journal, tails, throwaway ? undefined : follower(db, threads.search));
  try {
    keeper.recover();
  } catch (error) {
    release();
    throw cannotOpen(dataDir, error);
  }
  const queue = new WriteQueue(db, keeper, tails);
  const { commit } = queue;
  const { undo, recover, ...care } = upkeep(dataDir, db, { queue, keeper }, threads);
  const grafting = { db, commit, undo };
  const importBundle = importer(threads.bundles, grafting);
  await recover();

  return {
    createSession: (session) => commit(() => nameSession(db, addSession(db, session).key, `ses_${ulid()}`)),
    updateSession: (id, change) => commit(() => changeSession(db, id, change)),
    forkSession: (source, atTurn, session) => graft(grafting, fork(db, source, atTurn, session)),
    session: (id) => findSession(db, id),
    tip: (id) => tails.tip(id),
    move: (id) => findMove(db, id),
    sessions: (gateway, page) => listSessions(db, gateway, page),
    openSessionCount: (gateway) => db.value("SELECT open_sessions FROM gateways WHERE name = ?", gateway) ?? 0,
    agentState: (id) => db.value<string | null>("SELECT agent_state FROM sessions WHERE id = ?", id) ?? null,

    append: (sessionId, entries) => queue.append(sessionId, entries),
    events: (sessionId, after, runId) => tails.events(sessionId, after, runId),
    turns: (sessionId, from) => ({ [Symbol.iterator]: () => readTurns(db, sessionId, from) }),
    logPage: (sessionId, page) => readLogPage(db, sessionId, page),
    findRun: (sessionId, by) => findRun(db, sessionId, by),
    openRuns: () => openRuns(db),
    node: (hash) => findNode(db, hash),

    search: (query) => ask(db, threads.search, query),
    usage: (days) => usage(db, days),
    exportSession: async (id, format) =>
      exportSession(threads.bundles, { ...requireSession(db, id), uncommitted: tails.uncommitted(id) }, format),
    importBundle,
    only: (gateways) => sharedStore(db, threads.search, importBundle, gateways),
    ...care,
    memory: openMemory(db, commit, threads.recall),
    async close() {
      await Promise.all(Object.values(threads).map((thread) => thread.close()));
      // The writes that are waiting go first.
      await commit(() => {}).catch(() => {});
      keeper.close();
      release();
    },
  };
}
