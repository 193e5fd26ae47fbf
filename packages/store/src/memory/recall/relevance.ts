// Whether a turn is about what a message is about, and does not just share some words with it.
import { chance } from "./commonness.ts";
import { countIn, type MatchedTerm } from "./matching.ts";
import { flag } from "./segments.ts";
import type { TurnTable } from "./turn-table.ts";
import { visitTerms } from "./words.ts";

/** These three were fitted to the messages of the recall benchmark. They are in units of surprise. */
const wholeMessageWorth = 9;
const leastEvidence = 6.5;
const doubtForSize = 0.75;
/** In words. A longer turn has more of them by chance. */
const usualLength = 25;

/** What the gate needs to know of a memory. */
interface Passage {
  has(term: MatchedTerm): boolean;
  /** In words. */
  length: number;
}

/** An answer is read with its question. */
export function passageAt(turns: TurnTable, turn: number): Passage {
  const before = turns.beside(turn, -1);
  const exchange = before >= 0 && turns.has(before, flag.question) ? [before, turn] : [turn];
  return {
    has: (term) => exchange.some((it) => countIn(term, it) > 0),
    length: exchange.reduce((sum, it) => sum + (turns.lengths[it] as number), 0),
  };
}

export function passageOf(text: string): Passage {
  const found = new Set<number>();
  const length = visitTerms(text, (term) => found.add(term));
  return { has: ({ term }) => found.has(term), length };
}

export function isRelevant(turnCount: number, terms: MatchedTerm[], { has, length }: Passage): boolean {
  const suffices = (some: MatchedTerm[]) =>
    evidence(turnCount, some, some.filter(has), length) > leastEvidence + doubtForSize * Math.log(turnCount || 1);
  const own = terms.filter(({ isOwn }) => isOwn);
  const subject = own.filter((term) => term.chance < chance.everyday);
  // Earlier messages help one that goes on with their subject, or has none. They do not outlast a change of subject.
  if (subject.length === 0) return suffices(terms.filter(({ isOwn }) => !isOwn));
  return subject.some(has) && (suffices(own) || suffices(terms));
}

/** How unlikely it is that the found terms are there by chance, plus how much of the message they are. */
function evidence(turnCount: number, all: MatchedTerm[], found: MatchedTerm[], length: number): number {
  if (found.length === 0) return 0;
  // A word that is all over the project says little, however rare it is elsewhere.
  const chanceOf = (term: MatchedTerm) => Math.max(term.chance, (0.3 * (term.turnCount - 1)) / (turnCount + 200));
  const surprise = (terms: MatchedTerm[], tries: number) =>
    terms.reduce((sum, term) => sum + term.size * Math.max(0, -Math.log(chanceOf(term) * tries)), 0);
  const words = all.filter((term) => !term.isExtra || found.includes(term));
  const tries = (Math.max(1, length / usualLength) * words.length) / found.length;
  return surprise(found, tries) + (wholeMessageWorth * surprise(found, 1)) / surprise(words, 1);
}
