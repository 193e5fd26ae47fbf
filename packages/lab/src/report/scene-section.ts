import { type Arm, isSameArm } from "../experiment/arms.ts";
import type { Results } from "../experiment/results.ts";
import { defaultVariant } from "../scene/scene.ts";
import type { TrialResult } from "../trial/result.ts";
import { axis, curves, type Hues, huesOf, intervalBar, strip } from "./charts.ts";
import { type Markup, markup } from "./markup.ts";
import { marks, trialLabel } from "./transcripts.ts";
import { amounts, armLabel, columnK, measureNames, none, percent, range, tally } from "./wording.ts";

export function sceneSection({ name, description, checks }: Results["scenes"][number], results: Results): Markup {
  const arms = results.arms.filter(({ scene }) => scene === name);
  const trials = results.trials.filter(({ scene }) => scene === name);
  const hueOf = huesOf(results.arms);
  const k = columnK(arms);
  const shown = measureNames.filter((measure) => arms.some((arm) => arm[measure]));
  const hasCurves = arms.some(({ judged }) => judged > 1);
  const places = new Map(results.trials.map((trial, index) => [trial as TrialResult, index]));

  const rows = arms.map((arm) => {
    const own = trials.filter((trial) => isSameArm(trial, arm));
    const buttons = own.map(
      (trial) =>
        markup`<button class="mark ${trial.status}" data-trial="${places.get(trial)}" title="${trialLabel(trial)}" aria-label="${trialLabel(trial)}">${marks[trial.status]}</button>`,
    );
    return markup`<tr class="${hueOf(arm)}">
      <th scope="row"><span class="swatch"></span>${arm.gateway}${arm.variant !== defaultVariant && markup` <span class="variant">${arm.variant}</span>`}<div class="marks">${buttons}</div></th>
      <td class="rate">${checks > 0 && markup`<b>${percent(arm.rate)}</b>`}<small>${tally(arm)}</small></td>
      ${checks > 0 && markup`<td class="plot">${arm.interval && arm.rate !== null && intervalBar(arm.rate, arm.interval)}<small>${range(arm)}</small></td>`}
      ${hasCurves && k > 1 && markup`<td>${percent(arm.passAtK[k - 1])}</td><td>${percent(arm.passHatK[k - 1])}</td>`}
      ${shown.map((measure) => markup`<td class="amount">${strip(arm, measure, own, trials)}</td>`)}
    </tr>`;
  });

  return markup`<section><h2><span class="eyebrow">Scene</span>${name}</h2>
    <p class="lead">${description} ${checks === 0 && "It has no checks, so its trials are observed and not passed."}</p>
    <div class="card"><div class="scroll" tabindex="0"><table class="arms">
      <thead><tr><th>Agent and trials</th><th>${checks > 0 ? "Passed" : "Outcome"}</th>
        ${checks > 0 && markup`<th class="plot">95% interval${axis("0", "50", "100%")}</th>`}
        ${hasCurves && k > 1 && markup`<th>pass@${k}</th><th>pass^${k}</th>`}
        ${shown.map((measure) => markup`<th>${amounts[measure].title}<small>mean</small></th>`)}</tr></thead>
      <tbody>${rows}</tbody></table></div>
      ${
        checks > 0 &&
        markup`<div class="details">${checkTable(arms, trials, hueOf)}
        ${hasCurves && [curves("pass@k", "at least one of k passes", arms, "passAtK", hueOf), curves("pass^k", "all k pass", arms, "passHatK", hueOf)]}</div>`
      }
    </div></section>`;
}

/** How often each check held, which says where the trials go wrong. */
function checkTable(arms: Arm[], trials: TrialResult[], hueOf: Hues): Markup {
  const checked = trials.filter(({ checks }) => checks.length > 0);
  const rows = (checked[0]?.checks ?? []).map(({ name }, index) => {
    const cells = arms.map((arm) => {
      const own = checked.filter((trial) => isSameArm(trial, arm));
      const held = own.filter(({ checks }) => checks[index]?.passed).length;
      return own.length
        ? markup`<td><span class="heat" style="--missed:${(1 - held / own.length).toFixed(2)}">${held}/${own.length}</span></td>`
        : markup`<td>${none}</td>`;
    });
    return markup`<tr><th scope="row" title="${name}"><span class="clamped">${name}</span></th>${cells}</tr>`;
  });
  const heads = arms.map(
    (arm) =>
      markup`<th class="${hueOf(arm)}" title="${armLabel(arm)}"><span class="swatch" role="img" aria-label="${armLabel(arm)}"></span></th>`,
  );
  return markup`<table class="checks"><thead><tr><th><b>Checks</b> that held</th>${heads}</tr></thead><tbody>${rows}</tbody></table>`;
}
