import { chance } from "./commonness.ts";
import type { ProjectIndex } from "./project-index.ts";
import type { QueryTerm } from "./query-terms.ts";
import { countBits, mostCount, segmentTurns } from "./segments.ts";

const contextWeight = 0.3;
const commonWeight = 0.65;

/** A query's term, with the turns of a project that have it. */
export interface MatchedTerm extends QueryTerm {
  lists: Uint16Array[];
  turnCount: number;
  /** What it adds to a score at most. */
  worth: number;
}

/** BM25's inverse document frequency. */
export const rarityOf = (some: number, all: number): number => Math.log(1 + (all - some + 0.5) / (some + 0.5));

export function matchTerms(project: ProjectIndex, terms: QueryTerm[]): MatchedTerm[] {
  return terms.map((term) => {
    const lists = project.postings(term.term);
    const turnCount = lists.reduce((sum, { length }) => sum + length, 0);
    const weight = term.size * (term.isOwn ? 1 : contextWeight) * (term.chance < chance.common ? 1 : commonWeight);
    const worth = weight * rarityOf(turnCount, project.turns.count);
    return { ...term, lists, turnCount, worth };
  });
}

/** How often a turn has a term. */
export function countIn({ lists }: MatchedTerm, turn: number): number {
  const list = lists[Math.floor(turn / segmentTurns)];
  if (!list) return 0;
  const place = turn % segmentTurns;
  for (let low = 0, high = list.length - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    const posting = list[middle] as number;
    if (posting >> countBits === place) return posting & mostCount;
    if (posting >> countBits < place) low = middle + 1;
    else high = middle - 1;
  }
  return 0;
}
