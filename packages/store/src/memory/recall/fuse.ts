// Ranking by meaning, alone or added to the ranking by keyword.
import { bestOf } from "./best.ts";
import { type Ranked, shareOf } from "./rank.ts";
import { flag } from "./segments.ts";
import type { TurnTable } from "./turn-table.ts";

/** A turn this near to a message is relevant to it, even with no word in common. */
export const leastNearness = 0.5;

const meaningShare = 0.5;
const contextShare = 0.5;
/** Short turns such as "Sounds good" lie near to everything. */
const lengthEffect = 0.06;

export function fuse(
  turns: TurnTable,
  byKeyword: Ranked[],
  nearness: Map<number, number>,
  passes: (turn: number) => boolean,
  count: number,
): Ranked[] {
  const scores = byMeaning(turns, nearness);
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  for (const turn of nearness.keys()) scores[turn] = (meaningShare * (scores[turn] as number)) / highest;
  for (const { turn, score } of byKeyword) (scores[turn] as number) += score / (byKeyword[0] as Ranked).score;
  return bestOf(scores, 2 * count + 50, passes).map((turn) => ({ turn, score: scores[turn] as number }));
}

function byMeaning(turns: TurnTable, nearness: Map<number, number>): Float32Array {
  // What the whole project has in common with the query tells no turn from another. A few turns do not show that.
  const usual = [...nearness.values()].reduce((a, b) => a + b, 0) / (nearness.size + 10);
  const own = new Float32Array(turns.size);
  for (const [turn, near] of nearness) {
    own[turn] = Math.max(0, near - usual + lengthEffect * Math.log(Math.min(2.5, 0.3 + turns.relativeLength(turn))));
  }
  const scores = own.slice();
  for (const turn of nearness.keys()) {
    for (const steps of [-2, -1, 1, 2]) {
      const other = turns.beside(turn, steps);
      if (other < 0) continue;
      (scores[turn] as number) +=
        contextShare * shareOf(steps, turns.has(other, flag.question)) * (own[other] as number);
    }
  }
  return scores;
}
