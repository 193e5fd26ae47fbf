import { alpha } from "./rate.ts";

interface Test {
  p: number;
  smallestP: number;
}

export interface Adjusted {
  adjustedP: number;
  /** Whether the most lopsided outcome would by itself have counted. */
  canTell: boolean;
}

/**
 * Holm's adjustment: the chance that any of these tests raises a false alarm stays within 5%.
 * A test too small ever to raise one keeps its p, and does not weigh on the others.
 */
export function holm<Item extends Test>(tests: readonly Item[]): (Item & Adjusted)[] {
  const able = tests.filter(({ smallestP }) => smallestP < alpha).sort((a, b) => a.p - b.p);
  const adjusted = new Map<Item, number>();
  let floor = 0;
  for (const [rank, test] of able.entries()) {
    floor = Math.max(floor, Math.min(1, test.p * (able.length - rank)));
    adjusted.set(test, floor);
  }
  return tests.map((test) => ({
    ...test,
    adjustedP: adjusted.get(test) ?? test.p,
    canTell: adjusted.has(test) && test.smallestP * able.length < alpha,
  }));
}
