import type { SearchQuery } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { SearchResults } from "../store.ts";
import type { Thread } from "../threads/thread.ts";
import type { Filters } from "./filters.ts";
import { latestSessions } from "./latest.ts";

/** How long a search waits for the index, which after a huge import or a restore can be minutes behind. */
const patienceMs = 10_000;

/** A search as the main thread sees it. */
export async function ask(db: Connection, thread: Thread, query: SearchQuery & Filters): Promise<SearchResults> {
  if (!query.q?.trim() && !query.role && !query.tool) return latestSessions(db, query);
  const isCaughtUp = await new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, patienceMs, false);
    // On a full disk, what is already indexed can still be found.
    void Promise.allSettled([thread.jobs("search").catchUp()]).then(([{ status }]) => {
      clearTimeout(timer);
      resolve(status === "fulfilled");
    });
  });
  const results = await thread.jobsWithoutCommit("search").search(query);
  return { ...results, totalIsExact: results.totalIsExact && isCaughtUp };
}
