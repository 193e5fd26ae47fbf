// What the search thread does. It alone writes the index.
import { renameSync } from "node:fs";
import { setImmediate as otherJobs } from "node:timers/promises";
import type { SearchQuery } from "@sumeru/core";
import { type Connection, emptyWal, removeDatabase } from "../database/connection.ts";
import { checkpoint, readRecord, scratchFolder } from "../database/open.ts";
import { inTurn } from "../threads/in-turn.ts";
import { indexFile, isDamage, lastSeq, openIndex } from "./index-file.ts";
import { indexBatch, scrubShard } from "./indexing.ts";
import { search } from "./search.ts";

async function repeat(step: () => boolean): Promise<void> {
  while (step()) await otherJobs();
}

export function searchJobs(dataDir: string) {
  const record = readRecord(dataDir);
  const file = indexFile(dataDir);
  const newFile = indexFile(scratchFolder(dataDir));
  const alone = inTurn();
  let opened: Connection | undefined;
  const index = () => (opened ??= openIndex(file, record));

  function discard(): void {
    opened?.close();
    opened = undefined;
    removeDatabase(file);
  }

  /** A damaged index is begun afresh, once. */
  async function healing<Result>(work: () => Promise<Result> | Result, rebuild = async () => {}): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!isDamage(error)) throw error;
      discard();
      await rebuild();
      return work();
    }
  }

  function catchUp(): Promise<void> {
    const goal = lastSeq(record);
    const isBehind = () => index().value("SELECT seq FROM progress") < goal;
    return alone(() => healing(() => repeat(() => isBehind() && indexBatch(index(), record))));
  }

  return {
    catchUp,
    checkpoint: () => checkpoint(dataDir),
    search: (query: SearchQuery) => healing(() => search({ index: index(), record }, query), catchUp),
    async scrub(): Promise<void> {
      await healing(() => repeat(() => scrubShard(index(), record)));
      await emptyWal(index());
    },
    /** Builds an index beside the one in use. It runs on another thread, so that searches go on. */
    async build(): Promise<number> {
      const fresh = openIndex(newFile, record);
      try {
        await repeat(() => indexBatch(fresh, record));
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
