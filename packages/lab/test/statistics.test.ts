import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { binomial, median } from "../src/statistics/distributions.ts";
import { holm } from "../src/statistics/holm.ts";
import { contrastPairs } from "../src/statistics/paired.ts";
import { passAll, passAny, rateInterval } from "../src/statistics/rate.ts";
import { contrastRates, fisher, trialsNeeded } from "../src/statistics/two-rates.ts";
import scipy from "./scipy-values.json" with { type: "json" };

const of = (passed, judged) => ({ passed, judged });
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe("agrees with SciPy", () => {
  test.each(scipy.rates)("%i of %i", (passed, judged, low, high, k, any, all) => {
    const count = of(passed, judged);
    expect([...rateInterval(count), passAny(count, k), passAll(count, k)]).toEqual(near([low, high, any, all], 7));
  });

  test.each(scipy.twoRates)(
    "%i of %i against %i of %i",
    (aPassed, aJudged, bPassed, bJudged, central, twoSided, ...span) => {
      const { p, interval } = contrastRates(of(aPassed, aJudged), of(bPassed, bJudged));
      expect(p).toBeCloseTo(central, 7);
      if (aJudged === bJudged) expect(p).toBeCloseTo(twoSided, 7);
      expect(interval).toEqual(near(span, 4));
    },
  );

  test.each(scipy.paired)("the sign-flip test on %j tenths", (tenths, p) => {
    expect(contrastPairs(tenths.map((value) => value / 10)).p).toBeCloseTo(p, 7);
  });
});

describe("an interval leaves out 0 just when its test says so", () => {
  const count = fc
    .integer({ min: 1, max: 40 })
    .chain((judged) => fc.record({ passed: fc.nat(judged), judged: fc.constant(judged) }));
  const agrees = ({ p, interval: [low, high] }) =>
    Math.abs(p - 0.05) < 1e-6 || p < 0.05 === (low > 1e-9 || high < -1e-9);

  test("for two rates", () => {
    fc.assert(
      fc.property(count, count, (a, b) => void expect(contrastRates(a, b)).toSatisfy(agrees)),
      { seed: 1, numRuns: 100 },
    );
  });

  test("for pairs", () => {
    const differences = fc.array(
      fc.integer({ min: -3, max: 10 }).map((tenths) => tenths / 10),
      { minLength: 1, maxLength: 12 },
    );
    fc.assert(
      fc.property(differences, (values) => void expect(contrastPairs(values)).toSatisfy(agrees)),
      { seed: 1 },
    );
  });
});

/** The chance of the outcomes that `holds`, summed over all of them. */
function chance(n, rateA, rateB, holds) {
  let total = 0;
  for (let a = 0; a <= n; a++) {
    for (let b = 0; b <= n; b++) if (holds(a, b)) total += binomial(a, n, rateA) * binomial(b, n, rateB);
  }
  return total;
}

test("the interval for two rates holds the true difference at least 95 times in 100", () => {
  const counts = Array.from({ length: 9 }, (_, passed) => of(passed, 8));
  const intervals = counts.map((a) => counts.map((b) => contrastRates(a, b).interval));
  for (const rateA of [0.02, 0.3, 0.5, 0.9]) {
    for (const rateB of [0.1, 0.5, 0.75, 0.98]) {
      const covers = (a, b) => intervals[a][b][0] <= rateB - rateA && rateB - rateA <= intervals[a][b][1];
      expect(chance(8, rateA, rateB, covers)).toBeGreaterThanOrEqual(0.95);
    }
  }
});

test.each([
  [0.5, 0.8],
  [0.2, 0.9],
  [0, 0.3],
])("the trials advised for %f against %f show it about 4 times in 5", (a, b) => {
  const n = trialsNeeded(a, b);
  const power = chance(n, a, b, (x, y) => fisher(of(x, n), of(y, n)) < 0.05);
  expect(power).toSatisfy((value) => value > 0.75 && value < 0.92);
});

test("beyond 20 scenes, the sampled test is near the exact one", () => {
  // With differences of one size it is the sign test, and SciPy's binomtest(20, 30) gives 0.0987.
  const { p } = contrastPairs([...Array(20).fill(1), ...Array(10).fill(-1)]);
  expect(p).toBeCloseTo(0.0987, 2);
});

test("Holm's adjustment leaves out the tests that could never count", () => {
  const tests = [...[0.04, 0.01, 0.03].map((p) => ({ p, smallestP: 0.001 })), { p: 0.1, smallestP: 0.1 }];
  expect(holm(tests).map(({ adjustedP }) => adjustedP)).toEqual(near([0.06, 0.03, 0.06, 0.1], 9));
});

test("the median", () => {
  expect([median([]), median([3, 1, 2]), median([10, 1, 2, 4])]).toEqual([null, 2, 3]);
});
