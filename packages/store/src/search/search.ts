import type { SearchHit, SearchQuery, Turn } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { type SessionRow, selectSessions, toSession } from "../log/sessions.ts";
import type { SearchResults } from "../store.ts";
import { detailsOf } from "./document.ts";
import { titleHit } from "./latest.ts";
import { type Databases, type Match, matchingTurns } from "./matches.ts";
import { snippetOf } from "./snippet.ts";
import { expressionOf, type Reading, readingsOf, type Term } from "./terms.ts";

/** Matching turns are ranked this many at a time, newest first, so a common word costs no more than a rare one. */
const windowTurns = 1000;

interface Ranked extends Match {
  relevance: number;
  terms: Term[];
}

export function search(databases: Databases, query: SearchQuery, window = windowTurns): SearchResults {
  const { offset, limit } = query;
  const readings = readingsOf(query.q ?? "");
  if (readings[0]?.terms.length === 0) return { total: 0, totalIsExact: true, results: [] };

  return databases.record.transaction(() => {
    const ranked = new Map<number, Ranked>();
    let totalIsExact = true;
    let number = 0;
    for (const { matches, terms, isFull } of windows(databases, readings, query, window)) {
      number++;
      // The sort is stable, so the newer of two equals stays first.
      for (const match of matches.sort((a, b) => b.score - a.score)) {
        const result = query.session ? match.turn : match.session;
        // The Nth window's relevances lie between 1/(N+1) and 1/N.
        const relevance = (1 + match.score / number) / (number + 1);
        if (!ranked.has(result)) ranked.set(result, { ...match, relevance, terms });
      }
      totalIsExact = !(isFull && ranked.size > offset + limit);
      if (!totalIsExact) break;
    }
    const results = [...ranked.values()].slice(offset, offset + limit).map((hit) => toHit(databases.record, hit));
    return { total: ranked.size, totalIsExact, results };
  });
}

function* windows(databases: Databases, readings: Reading[], query: SearchQuery, size: number) {
  let isFound = false;
  for (const { terms, isLastResort } of readings.length ? readings : [{ terms: [], isLastResort: false }]) {
    if (isLastResort && isFound) continue;
    let matches: Match[] = [];
    for (const match of matchingTurns(databases, expressionOf(terms), query)) {
      isFound = true;
      if (matches.length === size) {
        yield { matches, terms, isFull: true };
        matches = [];
      }
      matches.push(match);
    }
    if (matches.length) yield { matches, terms, isFull: false };
  }
}

function toHit(record: Connection, { session: key, turn: turnIndex, relevance, terms }: Ranked): SearchHit {
  const session = toSession(record.get(`${selectSessions} WHERE key = ?`, key) as SessionRow);
  const sql = "SELECT json FROM events e JOIN payloads p ON p.id = e.payload WHERE session = ? AND turn = ?";
  const turn: Turn = JSON.parse(record.value<string>(sql, key, turnIndex));
  const found = terms.length > 0 && { relevance, ...snippetOf([turn.content, ...detailsOf(turn)], terms) };
  return { ...titleHit(session), ...found, turnIndex, role: turn.role };
}
