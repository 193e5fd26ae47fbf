import type { SearchHit, SearchQuery, Session } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { type SessionRow, selectSessions, toSession } from "../log/sessions.ts";
import type { SearchResults } from "../store.ts";
import { periodOf, sessionCondition } from "./filters.ts";

/** How far past the page sessions are counted. */
const countAhead = 1000;

export function titleHit(session: Session): SearchHit {
  return { ...session, relevance: 1, matchContext: session.title ?? "", matches: [], turnIndex: null, role: null };
}

/** The sessions that pass the filters, the latest active first. It needs no index. */
export function latestSessions(record: Connection, query: SearchQuery): SearchResults {
  const { offset, limit } = query;
  const condition = sessionCondition(query);
  const most = offset + limit + countAhead;
  const keys = record.column<number>(
    `SELECT key FROM sessions s ${query.session || query.folder ? "" : "INDEXED BY sessions_by_activity"}
    WHERE ${condition.sql} AND active_at >= @since ${query.until ? "AND created_at <= @until" : ""}
    ORDER BY active_at DESC, key DESC LIMIT @most`,
    { ...condition.values, ...periodOf(query), most },
  );
  const results = keys
    .slice(offset, offset + limit)
    .map((key) => titleHit(toSession(record.get(`${selectSessions} WHERE key = ?`, key) as SessionRow)));
  return { total: keys.length, totalIsExact: keys.length < most, results };
}
