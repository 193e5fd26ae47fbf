import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "../database/connection.ts";
import { isCheckpointDue } from "../database/open.ts";
import type { Thread } from "../threads/thread.ts";
import type { CommitWatcher } from "../writing/keeper.ts";

/** What a search may find unindexed, in bytes. It has to index that first. */
const backlogLimit = 256 * 1024;
/** How long indexing waits for the next commit. */
const patienceMs = 600;
const lookMs = 50;

/**
 * Wakes the search thread once enough text has gathered, so a house with little going on runs no thread, and a busy one
 * indexes in large batches. It starts them as the next commit begins: agents and readers have nothing to do meanwhile,
 * so a core is free. From then on that thread also makes the checkpoints.
 */
export function follower(db: Connection, thread: Thread): CommitWatcher {
  const jobs = thread.jobsWithoutCommit("search");
  const lastPayload = () => db.value("SELECT coalesce(max(id), 0) FROM payloads");
  let seen = lastPayload();
  let backlog = 0;
  let willLook = false;
  let hasBeenBusy = false;
  let due: NodeJS.Timeout | undefined;

  function isBehind(): boolean {
    const recent =
      "SELECT total(bytes) FROM (SELECT octet_length(json) AS bytes FROM payloads WHERE id > ? LIMIT 5000)";
    backlog += db.value(recent, seen);
    seen = lastPayload();
    // An import is indexed once it has succeeded, so that the two do not need their memory at the same time.
    return backlog >= backlogLimit && !db.get("SELECT 1 FROM unsettled");
  }

  /** Called right after a commit, when no transaction is open. */
  async function look(): Promise<void> {
    const isWalFull = hasBeenBusy && isCheckpointDue(db);
    willLook = true;
    await sleep(lookMs, undefined, { ref: false });
    willLook = false;
    if (db.asItIs(isBehind)) {
      backlog = 0;
      hasBeenBusy = true;
      due ??= setTimeout(index, patienceMs).unref();
    }
    if (isWalFull) await jobs.checkpoint();
  }

  function index(): void {
    if (!due) return;
    clearTimeout(due);
    due = undefined;
    // The next search tries again, and says if its results may be incomplete.
    jobs.catchUp().catch(() => {});
  }

  return {
    before: index,
    after() {
      if (!willLook) look().catch(() => {});
    },
  };
}
