import type { Connection } from "../database/connection.ts";
import type { Thread } from "../threads/thread.ts";

/** What a search may find unindexed, in bytes. It has to index that first. */
const backlogLimit = 256 * 1024;
const delayMs = 100;

/**
 * Gives a function to call after each commit. It wakes the search thread once enough text has gathered, so a house
 * with little going on runs no thread, and a busy one indexes in large batches.
 */
export function follower(db: Connection, thread: Thread): () => void {
  const lastPayload = () => db.value("SELECT coalesce(max(id), 0) FROM payloads");
  let seen = lastPayload();
  let backlog = 0;
  let isDue = false;

  function isBehind(): boolean {
    const recent =
      "SELECT total(bytes) FROM (SELECT octet_length(json) AS bytes FROM payloads WHERE id > ? LIMIT 5000)";
    backlog += db.value(recent, seen);
    seen = lastPayload();
    // An import is indexed once it has succeeded, so that the two do not need their memory at the same time.
    return backlog >= backlogLimit && !db.get("SELECT 1 FROM unsettled");
  }

  async function look(): Promise<void> {
    if (!db.asItIs(isBehind)) return;
    backlog = 0;
    await thread.jobs("search").keepUp();
  }

  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      // The next search tries again, and says if its results may be incomplete.
      look().catch(() => {});
    }, delayMs).unref();
  };
}
