import { type Arm, measures } from "../experiment/arms.ts";
import type { Interval } from "../statistics/rate.ts";
import type { TrialResult } from "../trial/result.ts";
import { type Markup, markup } from "./markup.ts";
import { amounts, armLabel, none, percent, typical } from "./wording.ts";

const at = (share: number): string => `${(share * 100).toFixed(1)}%`;
/** More dots than this are a smear, so every n-th is drawn. */
const mostDots = 100;

/** An estimate within its interval, all as shares of the axis. */
export function intervalBar(estimate: number, [low, high]: Interval): Markup {
  return markup`<span class="track" aria-hidden="true"><i class="span" style="left:${at(low)};width:${at(high - low)}"></i><i class="point" style="left:${at(estimate)}"></i></span>`;
}

export const axis = (...labels: string[]): Markup =>
  markup`<span class="axis" aria-hidden="true">${labels.map((label) => markup`<span>${label}</span>`)}</span>`;

/** An arm's mean, over a dot for each trial. The scale runs from 0 to the most in the scene. */
export function strip(arm: Arm, measure: keyof typeof measures, own: TrialResult[], all: TrialResult[]): Markup {
  const valuesOf = (trials: TrialResult[]): number[] =>
    trials.flatMap((trial) => (trial.status === "error" ? [] : (measures[measure](trial) ?? [])));
  const values = valuesOf(own).sort((a, b) => b - a);
  if (values.length === 0) return markup`<span class="faint">${none}</span>`;
  const most = valuesOf(all).reduce((a, b) => Math.max(a, b)) || 1;
  const step = Math.ceil(values.length / mostDots);
  const dots = values
    .filter((_, index) => index % step === 0)
    .map((value) => markup`<i style="left:${at(value / most)}"></i>`);
  const { format } = amounts[measure];
  const title = `From ${format(values.at(-1) ?? 0)} to ${format(values[0] ?? 0)}`;
  return markup`${typical(arm, measure)}<span class="strip" title="${title}">${dots}</span>`;
}

/** pass@k or pass^k against k, a line for each arm. */
export function curves(
  title: string,
  meaning: string,
  arms: Arm[],
  series: "passAtK" | "passHatK",
  hueOf: Hues,
): Markup {
  const [left, right, top, bottom] = [36, 290, 8, 128];
  const mostK = Math.max(...arms.map((arm) => arm[series].length));
  const x = (index: number): string => (left + ((right - left) * index) / (mostK - 1)).toFixed(1);
  const y = (share: number): string => (bottom - (bottom - top) * share).toFixed(1);
  const grid = [0, 0.5, 1].map(
    (share) =>
      markup`<path class="grid" d="M${left} ${y(share)}H${right}"/><text x="${left - 8}" y="${y(share)}" dy="3.5" text-anchor="end">${percent(share)}</text>`,
  );
  const ticks = Array.from(
    { length: mostK },
    (_, index) =>
      markup`<text x="${x(index)}" y="${bottom + 17}" text-anchor="middle">${index === 0 ? "k = 1" : index + 1}</text>`,
  );
  const lines = arms.map((arm) => {
    const dots = arm[series].map(
      (share, k) =>
        markup`<circle cx="${x(k)}" cy="${y(share)}" r="2.5"><title>${armLabel(arm)}, k = ${k + 1}: ${percent(share)}</title></circle>`,
    );
    return markup`<g class="${hueOf(arm)}"><polyline points="${arm[series].map((share, k) => `${x(k)},${y(share)}`).join(" ")}"/>${dots}</g>`;
  });
  return markup`<figure><figcaption><b>${title}</b> ${meaning}</figcaption>
    <svg viewBox="0 0 300 150" role="img" aria-label="${title} for k from 1 to ${mostK}">${grid}${ticks}${lines}</svg></figure>`;
}

export type Hues = (arm: Arm) => string;

/** An arm keeps its colour from scene to scene. */
export function huesOf(arms: readonly Arm[]): Hues {
  const labels = [...new Set(arms.map(armLabel))];
  return (arm) => `hue${labels.indexOf(armLabel(arm)) % 8}`;
}
