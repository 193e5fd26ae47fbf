import { mkdir, open, rm } from "node:fs/promises";
import { type Connection, emptyWal } from "../database/connection.ts";
import { recordFile, scratchFolder } from "../database/open.ts";
import { condemn, eraseStep } from "../log/erase.ts";
import { recallUpkeep } from "../memory/open-memory.ts";
import { inTurn } from "../threads/in-turn.ts";
import type { Thread } from "../threads/thread.ts";
import { asRecordError, type Keeper } from "../writing/keeper.ts";
import type { WriteQueue } from "../writing/queue.ts";

const retryMs = 2000;

/** Erasing, checking, rebuilding and copying. One runs at a time, since each could keep text that a purge removes. */
export function upkeep(
  dataDir: string,
  db: Connection,
  { queue, keeper }: { queue: WriteQueue; keeper: Keeper },
  threads: Record<"search" | "recall" | "upkeep", Thread>,
) {
  const { commit } = queue;
  const alone = inTurn();
  const index = threads.search.jobs("search");
  const recall = recallUpkeep(dataDir, threads.recall);
  const scratch = scratchFolder(dataDir);

  /** The latest try at each piece of erasing that has not succeeded yet. */
  const unfinished = new Set<Promise<unknown>>();

  /** What fails, as on a full disk, is tried again in the background until it works. */
  function insist<Result>(work: () => Promise<Result>): Promise<Result> {
    const attempt = work().catch((error: unknown) => Promise.reject(asRecordError(error)));
    const retry = (): void => {
      unfinished.delete(attempt);
      if (db.raw.open) void insist(work);
    };
    unfinished.add(attempt);
    attempt.then(
      () => unfinished.delete(attempt),
      () => setTimeout(retry, retryMs).unref(),
    );
    return attempt;
  }

  /** Erases all that lies past an unsettled session's log. Gives the sessions that share any of those turns. */
  async function erase(key: number): Promise<string[]> {
    const keptBy = new Set<string>();
    for (let isSettled = false; !isSettled; ) {
      const step = await commit(() => eraseStep(db, key));
      for (const id of step.keptBy) keptBy.add(id);
      isSettled = step.isSettled;
    }
    return [...keptBy].sort();
  }

  /** Clears erased text out of the indexes, the WALs and the journal. */
  const scrub = () =>
    alone(async () => {
      const erased = db.column<number>("SELECT seq FROM erased_turns");
      if (erased.length) await Promise.all([index.scrub(), recall.scrub(erased)]);
      await queue.dropJournal();
      await emptyWal(db, () => keeper.settle());
      while (erased.length) {
        const some = JSON.stringify(erased.splice(-5000));
        await commit(() => db.run("DELETE FROM erased_turns WHERE seq IN (SELECT value FROM json_each(?))", some));
      }
    });

  const undo = (key: number) =>
    insist(async () => {
      await erase(key);
      void insist(scrub);
    });

  const inScratch = <Result>(work: () => Promise<Result>) =>
    alone(async () => {
      await mkdir(scratch, { recursive: true, mode: 0o700 });
      return work().finally(() => rm(scratch, { recursive: true, force: true }));
    });

  return {
    undo,
    /** Finishes what a crash cut short. */
    async recover(): Promise<void> {
      await rm(scratch, { recursive: true, force: true });
      await Promise.allSettled(db.column<number>("SELECT session FROM unsettled").map(undo));
      if (db.get("SELECT 1 FROM erased_turns")) void insist(scrub);
    },
    async purgeSession(id: string): Promise<string[]> {
      const key = await commit(() => condemn(db, id));
      return insist(async () => {
        const keptBy = key === undefined ? [] : await erase(key);
        await scrub();
        return keptBy;
      });
    },
    async purgesFinished(): Promise<void> {
      while (unfinished.size > 0) await Promise.all(unfinished);
    },
    verify: () =>
      alone(async () => {
        // Verifying names the cause of a failure here.
        await index.catchUp().catch(() => {});
        return threads.upkeep.jobs("upkeep").verify();
      }),
    reindex: () =>
      inScratch(async () => {
        const turns = await threads.upkeep.jobs("search").build();
        await Promise.all([index.adoptBuilt(), recall.discard()]);
        return { turns };
      }),
    backup: () =>
      inScratch(async () => {
        await threads.upkeep.jobs("upkeep").copyRecord(recordFile(scratch));
        const copy = await open(recordFile(scratch));
        return { bytes: (await copy.stat()).size, body: copy.createReadStream() };
      }),
  };
}
