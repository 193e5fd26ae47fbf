// What the search thread does. It alone writes the index.
import { renameSync } from "node:fs";
import { setImmediate as otherJobs } from "node:timers/promises";
import type { SearchQuery } from "@sumeru/core";
import { type Connection, emptyWal, hasSqliteCode } from "../database/connection.ts";
import { readRecord, scratchFolder } from "../database/open.ts";
import type { SearchResults } from "../store.ts";
import { indexFile, isDamage, lastSeq, openIndex, removeIndex } from "./index-file.ts";
import { indexBatch, scrubShard } from "./indexing.ts";
import { search } from "./search.ts";

export function searchJobs(dataDir: string) {
  const record = readRecord(dataDir);
  const file = indexFile(dataDir);
  const newFile = indexFile(scratchFolder(dataDir));
  let opened: Connection | undefined;
  const index = () => (opened ??= openIndex(file, record));

  function discard(): void {
    opened?.close();
    opened = undefined;
    removeIndex(file);
  }

  /** Repeats a step while it has more to do. A damaged index is begun afresh, once. */
  async function repeat(step: () => boolean): Promise<void> {
    try {
      while (step()) await otherJobs();
    } catch (error) {
      if (!isDamage(error)) throw error;
      discard();
      while (step()) await otherJobs();
    }
  }

  function catchUp(): Promise<void> {
    const goal = lastSeq(record);
    const isBehind = () => index().value("SELECT seq FROM progress") < goal;
    return repeat(() => isBehind() && indexBatch(index(), record) && isBehind());
  }

  async function answer(query: SearchQuery): Promise<SearchResults> {
    let isWhole = true;
    await catchUp().catch((error) => {
      // On a full disk, what is already indexed can still be found.
      if (!hasSqliteCode(error, "FULL", "IOERR")) throw error;
      isWhole = false;
    });
    const results = search({ index: index(), record }, query);
    return { ...results, totalIsExact: results.totalIsExact && isWhole };
  }

  return {
    catchUp,
    search: (query: SearchQuery) =>
      answer(query).catch((error) => {
        if (!isDamage(error)) throw error;
        discard();
        return answer(query);
      }),
    async scrub(): Promise<void> {
      await repeat(() => scrubShard(index(), record));
      await emptyWal(index());
    },
    /** Builds an index beside the one in use. It runs on another thread, so that searches go on. */
    async build(): Promise<number> {
      const fresh = openIndex(newFile, record);
      try {
        while (indexBatch(fresh, record)) await otherJobs();
        return fresh.value("SELECT count(*) FROM turns");
      } finally {
        fresh.close();
      }
    },
    adoptBuilt(): void {
      discard();
      renameSync(newFile, file);
    },
  };
}
