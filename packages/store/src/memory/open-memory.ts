import { existsSync } from "node:fs";
import type { Connection } from "../database/connection.ts";
import type { Thread } from "../threads/thread.ts";
import type { Commit } from "../writing/queue.ts";
import { capture, capturedAs } from "./capture.ts";
import type { MemoryStore } from "./contract.ts";
import { latestMessages } from "./openings.ts";
import { recallFile } from "./recall/index-file.ts";
import { cutShort, findRow, listProjects, readInScope, toMemory } from "./scope.ts";
import { stretchStore } from "./stretches.ts";

export function openMemory(db: Connection, commit: Commit, thread: Thread): MemoryStore {
  const index = thread.jobs("recall");
  return {
    projectOf: (id) => db.value<string | null>("SELECT project FROM sessions WHERE id = ?", id) ?? null,
    projects: (gateways) => listProjects(db, gateways),
    capture: (conversation, messages) => capture(db, commit, conversation, messages),
    capturedAs: (conversation) => capturedAs(db, conversation),
    find(scope, turn) {
      const row = findRow(db, scope, turn);
      return row ? cutShort(toMemory(row)) : null;
    },
    read: (scope, sessionId, from) => readInScope(db, scope, sessionId, from),
    latestMessages: (sessionId, count) => latestMessages(db, sessionId, count),
    async forget(scope, turns) {
      const rows = await commit(() =>
        turns.flatMap((turn) => {
          const row = findRow(db, scope, turn);
          if (row) db.run("INSERT INTO forgotten VALUES (?)", row.payload);
          return row ?? [];
        }),
      );
      await index.remove(rows.map(({ seq }) => seq));
      return rows.map(toMemory).map(cutShort);
    },
    stretches: stretchStore(db, commit),
    sift: index.sift,
    unembedded: index.unembedded,
    addVectors: index.addVectors,
    prepare: index.prepare,
    recall: index.recall,
    list: index.list,
    repeats: index.repeats,
  };
}

/** Upkeep's part in the recall index. A house that has never recalled has none, and starts no thread for it. */
export function recallUpkeep(dataDir: string, thread: Thread) {
  const index = thread.jobs("recall");
  return {
    scrub: async (erased: number[]) => existsSync(recallFile(dataDir)) && index.remove(erased),
    discard: async () => existsSync(recallFile(dataDir)) && index.discard(),
  };
}
