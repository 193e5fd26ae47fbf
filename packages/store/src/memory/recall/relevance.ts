import { countIn, type MatchedTerm } from "./matching.ts";
import type { TurnTable } from "./turn-table.ts";

/** Whether a turn is about what the message is about, and does not just share a word with it. */
export function isRelevant(turns: TurnTable, terms: MatchedTerm[], turn: number): boolean {
  const own = terms.filter(({ isOwn, isExtra }) => isOwn && !isExtra);
  const matched = own.filter((term) => countIn(term, turn) > 0);
  return turns.count > 0 && matched.length > 0 && matched.length >= Math.min(3, own.length / 2);
}
