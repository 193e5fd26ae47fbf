// Keyword ranking: BM25 over each turn, and then again over the best of them with the turns around them.
import { bestOf } from "./best.ts";
import { countIn, type MatchedTerm } from "./matching.ts";
import { countBits, mostCount, segmentTurns } from "./segments.ts";
import type { TurnTable } from "./turn-table.ts";

export interface Ranked {
  turn: number;
  score: number;
}

const saturation = 1.2;
const lengthEffect = 0.5;
const shortlist = 100;
/** What a word counts for when it stands this many turns before or after. An answer seldom repeats its question. */
const around = [
  [-2, 0.2],
  [-1, 0.4],
  [0, 1],
  [1, 0.25],
  [2, 0.15],
] as const;

export function rank(turns: TurnTable, terms: MatchedTerm[], count: number, passes: (turn: number) => boolean) {
  const best = bestOf(scoreAll(turns, terms), count + shortlist, passes);
  const candidates = new Set(best.flatMap((turn) => around.map(([steps]) => turns.beside(turn, -steps))));
  candidates.delete(-1);
  const ranked = Array.from(candidates, (turn): Ranked => ({ turn, score: scoreInContext(turns, terms, turn) }));
  return ranked.sort((a, b) => b.score - a.score || b.turn - a.turn);
}

function scoreAll({ size, lengths, count, totalLength }: TurnTable, terms: MatchedTerm[]): Float32Array {
  const scores = new Float32Array(size);
  const base = saturation * (1 - lengthEffect);
  const perWord = (saturation * lengthEffect * count) / (totalLength || 1);
  for (const { lists, weight, rarity } of terms) {
    for (const [segment, list] of lists.entries()) {
      for (let at = 0; at < list.length; at++) {
        const posting = list[at] as number;
        const turn = segment * segmentTurns + (posting >> countBits);
        const times = posting & mostCount;
        (scores[turn] as number) += (weight * rarity * times) / (times + base + perWord * (lengths[turn] as number));
      }
    }
  }
  return scores;
}

function scoreInContext(turns: TurnTable, terms: MatchedTerm[], turn: number): number {
  const window = around.flatMap(([steps, share]) => {
    const other = turns.beside(turn, steps);
    const length = ((turns.lengths[other] ?? 0) * turns.count) / (turns.totalLength || 1);
    return other < 0 ? [] : { other, share: share / (1 - lengthEffect + lengthEffect * length) };
  });
  let score = 0;
  for (const term of terms) {
    let times = 0;
    for (const { other, share } of window) times += share * countIn(term, other);
    score += (term.weight * term.rarity * times) / (times + saturation);
  }
  return score;
}
