import { atLeast, logChoose, solve } from "./distributions.ts";

/** The chance of a false alarm that the lab accepts. Every interval is a 95% one. */
export const alpha = 0.05;

export interface Count {
  passed: number;
  /** Passed or failed. Set-up errors are not among them. */
  judged: number;
}

export type Interval = [low: number, high: number];

export const rateOf = ({ passed, judged }: Count): number => passed / judged;

/** The Clopper–Pearson interval. */
export function rateInterval({ passed, judged }: Count): Interval {
  const lowest = (k: number): number => (k === 0 ? 0 : solve((p) => atLeast(k, judged, p), alpha / 2, 0, 1));
  return [lowest(passed), 1 - lowest(judged - passed)];
}

/** pass^k: the chance that `k` trials, drawn from these, all pass. */
export function passAll({ passed, judged }: Count, k: number): number {
  return Math.exp(logChoose(passed, k) - logChoose(judged, k));
}

/** pass@k: the chance that at least one of `k` does. */
export function passAny({ passed, judged }: Count, k: number): number {
  return 1 - passAll({ passed: judged - passed, judged }, k);
}
