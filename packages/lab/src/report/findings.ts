import type { Comparison } from "../experiment/comparisons.ts";
import { axis, intervalBar } from "./charts.ts";
import { type Markup, markup } from "./markup.ts";
import { points, scopeOf, significance, spanOf } from "./wording.ts";

const mostUnfolded = 3;

/** A forest plot: each comparison's difference and interval, on one axis. */
export function findings(title: string, lead: string, comparisons: Comparison[]): Markup | null {
  if (comparisons.length === 0) return null;
  const isMain = ({ verdict, scenes }: Comparison): boolean => verdict !== "too-few" || scenes.length > 1;
  const [main, rest] = [comparisons.filter(isMain), comparisons.filter((comparison) => !isMain(comparison))];
  const folded = markup`<details><summary class="more">${rest.length} more comparisons have too few trials to tell</summary>${rest.map(row)}</details>`;
  return markup`<section><h2>${title}</h2><p class="lead">${lead}</p>
    <div class="card findings">
      <div class="finding heading"><span>Comparison</span>${axis("−100", "worse", "0", "better", "+100")}<span class="figure">Points of pass rate</span></div>
      ${main.map(row)}${main.length > 0 && rest.length > mostUnfolded ? folded : rest.map(row)}
    </div></section>`;
}

function row(comparison: Comparison): Markup {
  const { verdict, finding, remarks, difference, interval } = comparison;
  const share = (value: number): number => (value + 1) / 2;
  return markup`<div class="finding ${verdict}">
    <div><h3>${finding}</h3><p><span class="scope">${scopeOf(comparison)}</span> ${remarks.join(" ")}</p></div>
    ${intervalBar(share(difference), [share(interval[0]), share(interval[1])])}
    <div class="figure"><b>${points(difference)}</b> <span>${spanOf(comparison)}</span><p>${significance(comparison)}</p></div>
  </div>`;
}
