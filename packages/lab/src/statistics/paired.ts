import { createHash } from "node:crypto";
import { sum } from "./distributions.ts";
import { alpha, type Count, rateOf } from "./rate.ts";
import type { Contrast } from "./two-rates.ts";

const mostEnumerated = 20;
const sampled = 2 ** 17;
/** Differences of fractions that are equal on paper may not be so in floating point. */
const tolerance = 1e-12;

/**
 * The sign-flip test on one difference for each scene, and the interval that matches it. Flipping the signs of a subset
 * raises the total just when that subset's mean is negative, so both come from the sorted means of the subsets.
 */
export function contrastPairs(differences: readonly number[]): Contrast {
  const means = subsetMeans(differences).sort();
  const flips = means.length + 1;
  const tail = (sign: number): number => (1 + means.filter((mean) => sign * mean <= tolerance).length) / flips;
  const cut = Math.floor((flips * alpha) / 2);
  return {
    difference: sum(differences) / differences.length,
    interval: [means[cut - 1] ?? -1, means[means.length - cut] ?? 1],
    p: Math.min(1, 2 * tail(1), 2 * tail(-1)),
    smallestP: 2 / flips,
  };
}

/** Of every subset but the empty one or, where those are too many, of a sample that is the same each time. */
function subsetMeans(values: readonly number[]): Float64Array {
  const meanOf = (has: (index: number) => number): number => {
    let [total, size] = [0, 0];
    for (let index = 0; index < values.length; index++) {
      const taken = has(index) & 1;
      total += taken * (values[index] ?? 0);
      size += taken;
    }
    return total / size;
  };
  if (values.length <= mostEnumerated) {
    return new Float64Array(2 ** values.length - 1).map((_, subset) => meanOf((index) => (subset + 1) >> index));
  }
  const width = Math.ceil(values.length / 8);
  const bits = createHash("shake128", { outputLength: width * sampled }).digest();
  return new Float64Array(sampled)
    .map((_, subset) => meanOf((index) => (bits[subset * width + (index >> 3)] ?? 0) >> (index & 7)))
    .filter((mean) => !Number.isNaN(mean));
}

/**
 * The test on each scene's difference in rates, or on its mean difference where a scene has several pairs. Scenes that
 * happen to agree would give an interval of no width, so it is never narrower than the trials' own noise (Agresti–Caffo).
 */
export function contrastScenes(scenes: readonly (readonly [a: Count, b: Count][])[]): Contrast {
  const contrast = contrastPairs(
    scenes.map((pairs) => sum(pairs.map(([a, b]) => rateOf(b) - rateOf(a))) / pairs.length),
  );
  const varianceOf = ({ passed, judged }: Count): number => ((passed + 1) * (judged - passed + 1)) / (judged + 2) ** 3;
  const variance = sum(scenes.map((pairs) => sum(pairs.flat().map(varianceOf)) / pairs.length ** 2));
  const noise = (1.96 * Math.sqrt(variance)) / scenes.length;
  const { difference, interval } = contrast;
  const [low, high] = [Math.min(interval[0], difference - noise), Math.max(interval[1], difference + noise)];
  return { ...contrast, interval: [Math.max(-1, low), Math.min(1, high)] };
}
