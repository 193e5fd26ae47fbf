import { atLeast, binomial, logChoose, solve } from "./distributions.ts";
import { alpha, type Count, type Interval, rateOf } from "./rate.ts";

/** How `b` differs from `a`. */
export interface Contrast {
  difference: number;
  interval: Interval;
  p: number;
  /** The `p` of the most lopsided outcome that so many trials could have had. */
  smallestP: number;
}

/** Fisher's exact test, with the melded interval, which leaves out 0 just when `p` is below 0.05. */
export function contrastRates(a: Count, b: Count): Contrast {
  return {
    difference: rateOf(b) - rateOf(a),
    interval: [lowerBound(a, b), -lowerBound(b, a)],
    p: fisher(a, b),
    smallestP: fisher({ ...a, passed: 0 }, { ...b, passed: b.judged }),
  };
}

/** Two-sided, as twice the smaller tail. */
export function fisher(a: Count, b: Count): number {
  return Math.min(1, 2 * upperTail(a, b), 2 * upperTail(b, a));
}

function upperTail(a: Count, b: Count): number {
  const passes = a.passed + b.passed;
  const tables = logChoose(a.judged + b.judged, passes);
  let chance = 0;
  for (let k = b.passed; k <= Math.min(passes, b.judged); k++) {
    chance += Math.exp(logChoose(b.judged, k) + logChoose(a.judged, passes - k) - tables);
  }
  return chance;
}

/** The 2.5% quantile of B − A, where B and A are the betas behind b's lower and a's upper Clopper–Pearson bound. */
function lowerBound(a: Count, b: Count): number {
  const belowB = (x: number): number => (x < 0 ? 0 : atLeast(b.passed, b.judged, x));
  const { passed, judged } = a;
  if (passed === judged) return b.passed === 0 ? -1 : solve(belowB, alpha / 2, 0, 1) - 1;

  const densityOfA = (x: number): number => judged * binomial(passed, judged - 1, x);
  const centre = (passed + 1) / (judged + 1);
  const reach = 20 * Math.sqrt((centre * (1 - centre)) / (judged + 2));
  const below = (d: number): number => {
    // Beyond these limits belowB is 0 or 1, and at them it has corners that would spoil the integral.
    const [from, to] = [Math.max(0, -d, centre - reach), Math.min(1, 1 - d, centre + reach)];
    const beyond = 1 - atLeast(passed + 1, judged, 1 - d);
    return beyond + (from < to ? integrate((x) => densityOfA(x) * belowB(x + d), from, to) : 0);
  };
  return solve(below, alpha / 2, -1, 1);
}

/** Simpson's rule. */
function integrate(f: (x: number) => number, from: number, to: number, steps = 600): number {
  const width = (to - from) / steps;
  let total = f(from) + f(to);
  for (let i = 1; i < steps; i++) total += f(from + i * width) * (i % 2 === 1 ? 4 : 2);
  return (total * width) / 3;
}

/** About how many trials of each would show this gap four times in five (Fleiss, with continuity correction). */
export function trialsNeeded(a: number, b: number): number {
  const gap = Math.abs(a - b);
  const mean = (a + b) / 2;
  const plain =
    (1.96 * Math.sqrt(2 * mean * (1 - mean)) + 0.8416 * Math.sqrt(a * (1 - a) + b * (1 - b))) ** 2 / gap ** 2;
  return Math.ceil((plain / 4) * (1 + Math.sqrt(1 + 4 / (plain * gap))) ** 2);
}
