// How figures read, the same in the terminal and on the page.
import type { Arm, ArmName, measures } from "../experiment/arms.ts";
import type { BaselineVerdict } from "../experiment/baseline.ts";
import type { Comparison } from "../experiment/comparisons.ts";
import type { Results } from "../experiment/results.ts";
import { defaultVariant } from "../scene/scene.ts";

export const none = "–";

/** Only all is 100, and only none is 0. */
const hundredths = (share: number): number =>
  share < 1e-9 || share > 1 - 1e-9 ? Math.round(share * 100) : Math.min(99, Math.max(1, Math.round(share * 100)));
export const percent = (share: number | null | undefined): string =>
  typeof share === "number" ? `${hundredths(share)}%` : none;
export const points = (difference: number): string =>
  Math.abs(difference) < 1e-9 ? "0" : `${difference > 0 ? "+" : "−"}${hundredths(Math.abs(difference))}`;
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const rounded = (value: number): number => Number(value.toPrecision(3));

export const amounts: Record<keyof typeof measures, { title: string; format(value: number): string }> = {
  tokens: {
    title: "Tokens",
    format: (n) => (n < 1000 ? `${Math.round(n)}` : n < 999_500 ? `${rounded(n / 1e3)}k` : `${rounded(n / 1e6)}M`),
  },
  costUsd: { title: "Cost", format: (usd) => `$${usd > 0 && usd < 0.1 ? usd.toPrecision(2) : usd.toFixed(2)}` },
  durationMs: {
    title: "Time",
    format: (ms) =>
      ms < 1000
        ? `${Math.round(ms)} ms`
        : ms < 120_000
          ? `${(ms / 1000).toFixed(1)} s`
          : `${(ms / 60_000).toFixed(1)} min`,
  },
  toolErrors: { title: "Tool errors", format: (n) => `${Math.round(n * 10) / 10}` },
};
export const measureNames = Object.keys(amounts) as (keyof typeof amounts)[];

/** The mean for one trial. */
export const typical = (arm: Arm, measure: keyof typeof amounts): string =>
  arm[measure] ? amounts[measure].format(arm[measure].mean) : none;

export const armLabel = ({ gateway, variant }: Omit<ArmName, "scene">): string =>
  variant === defaultVariant ? gateway : `${gateway} · ${variant}`;

export function tally({ passed, judged, observed, failed }: Arm): string {
  if (judged > 0) return `${passed} of ${judged}`;
  return [observed && `${observed} observed`, failed && `${failed} failed`].filter(Boolean).join(", ") || none;
}

export const range = ({ interval }: Arm): string =>
  interval ? `${hundredths(interval[0])}–${percent(interval[1])}` : none;

/** The k for a column of pass@k: as large as every arm allows, up to 3. */
export function columnK(arms: readonly Arm[]): number {
  return Math.min(3, ...arms.filter(({ judged }) => judged > 0).map(({ judged }) => judged));
}

export function scopeOf({ scenes, within }: Comparison): string {
  return [scenes.length === 1 ? scenes[0] : `${scenes.length} scenes, paired`, within].filter(Boolean).join(" · ");
}

export const spanOf = ({ interval: [low, high] }: Comparison): string => `${points(low)} to ${points(high)}`;

export function significance({ p, adjustedP }: Comparison): string {
  const value = (chance: number): string =>
    chance < 0.001 ? "< 0.001" : `= ${chance.toPrecision(2).replace(/^0\.050$/, chance.toFixed(4))}`;
  return `p ${value(p)}${value(adjustedP) === value(p) ? "" : `, adjusted ${value(adjustedP).replace("= ", "")}`}`;
}

export const baselineWords: Record<BaselineVerdict["outcome"], string> = {
  held: "No regression is shown against the baseline.",
  regressed: "There is a regression against the baseline.",
  undecided: "These trials are too few to rule out a regression against the baseline. Raise --repeat, on both sides.",
};

/** What keeps these results from being the whole answer. */
export function shortfalls({ planned, stopped, trials }: Results): string[] {
  const errors = trials.filter(({ status }) => status === "error");
  const cause = `${errors.length > 1 ? "The first was" : "It was"}: ${errors[0]?.reason?.slice(0, 400)}`;
  return [
    stopped && `The run stopped after ${trials.length} of ${counted(planned, "trial")}: ${stopped}.`,
    errors.length > 0 &&
      `${counted(errors.length, "trial")} ended in a set-up error, which counts in no rate. ${cause}`,
  ].filter((line) => typeof line === "string");
}
