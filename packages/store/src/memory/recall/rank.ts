// Keyword ranking: BM25 over every turn by itself, and then over the best of them with the turns around them.
import { bestOf } from "./best.ts";
import { countIn, type MatchedTerm, rarityOf } from "./matching.ts";
import { isIn, type Period } from "./periods.ts";
import { countBits, flag, mostCount, segmentTurns } from "./segments.ts";
import type { TurnTable } from "./turn-table.ts";

export interface Ranked {
  turn: number;
  score: number;
}

interface Question {
  terms: MatchedTerm[];
  /** The times that it names. A turn from one of them counts as having a word of it. */
  periods: Period[];
  passes(turn: number): boolean;
}

const saturation = 0.7;
const lengthEffect = 0.3;
const shortlist = 60;
/** In a large project, the words that are worth least help to order the shortlist but not to choose it. */
const mostPostings = 300_000;
/** How far the turns around a turn reach, and how much it adds that they are on the subject. */
const reach = 6;
const subjectShare = 0.2;

/** What a word counts for this many turns away. A question's words belong more to its answer than to itself. */
export function shareOf(steps: number, isQuestion: boolean): number {
  if (steps === 0) return isQuestion ? 0.7 : 1;
  if (steps === -1 && isQuestion) return 0.7;
  return Math.abs(steps) <= 2 ? 0.18 : 0.03;
}

/** At least the best `count` turns, best first. */
export function rank(turns: TurnTable, question: Question, count: number): Ranked[] {
  const { terms, periods } = question;
  const scores = scoreEach(turns, terms);
  const timely = turns.within(periods);
  const timeWorth = rarityOf(timely.length, turns.size);
  for (const turn of timely) (scores[turn] as number) += timeWorth;

  const best = bestOf(scores, count + shortlist, (turn) => turns.session(turn) !== 0 && question.passes(turn));
  const candidates = new Set(best.flatMap((turn) => [-2, -1, 0, 1, 2].map((steps) => turns.beside(turn, steps))));
  candidates.delete(-1);
  const inContext = contextScorer(turns, terms, scores);
  const ranked = Array.from(candidates, (turn) => ({
    turn,
    score: inContext(turn) + (isIn(periods, turns.seconds(turn)) ? timeWorth : 0),
  }));
  return ranked.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.turn - a.turn);
}

/** Kept between queries, since fresh memory costs more than clearing it. */
let scratch = new Float32Array(0);

function scoreEach(turns: TurnTable, terms: MatchedTerm[]): Float32Array {
  if (scratch.length < turns.size) scratch = new Float32Array(turns.lengths.length);
  const scores = scratch.subarray(0, turns.size).fill(0);
  let postings = 0;
  for (const term of terms.toSorted((a, b) => b.worth - a.worth)) {
    if (postings > mostPostings) break;
    addTerm(scores, turns, term);
    postings += term.turnCount;
  }
  return scores;
}

function addTerm(
  scores: Float32Array,
  { lengths, count, totalLength }: TurnTable,
  { lists, worth }: MatchedTerm,
): void {
  const base = saturation * (1 - lengthEffect);
  const perWord = (saturation * lengthEffect * count) / (totalLength || 1);
  for (let segment = 0; segment < lists.length; segment++) {
    const list = lists[segment] as Uint16Array;
    const first = segment * segmentTurns;
    for (let at = 0; at < list.length; at++) {
      const posting = list[at] as number;
      const turn = first + (posting >> countBits);
      const times = posting & mostCount;
      (scores[turn] as number) += (worth * times) / (times + base + perWord * (lengths[turn] as number));
    }
  }
}

function contextScorer(turns: TurnTable, terms: MatchedTerm[], ownScores: Float32Array): (turn: number) => number {
  const known = new Map<number, number[]>();
  function countsIn(turn: number): number[] {
    const scale = 1 - lengthEffect + lengthEffect * turns.relativeLength(turn);
    const counts = known.get(turn) ?? terms.map((term) => countIn(term, turn) / scale);
    known.set(turn, counts);
    return counts;
  }
  const near = new Float64Array(terms.length);
  const far = new Float64Array(terms.length);
  return (turn) => {
    near.fill(0);
    far.fill(0);
    for (let steps = -reach; steps <= reach; steps++) {
      const other = turns.beside(turn, steps);
      if (!ownScores[other]) continue;
      const share = shareOf(steps, turns.has(other, flag.question));
      const counts = countsIn(other);
      for (let at = 0; at < counts.length; at++) {
        (near[at] as number) += share * (counts[at] as number);
        (far[at] as number) += counts[at] as number;
      }
    }
    const saturated = (times = 0) => times / (times + saturation);
    return terms.reduce(
      (sum, { worth }, at) => sum + worth * (saturated(near[at]) + subjectShare * saturated(far[at])),
      0,
    );
  };
}
