import type { Arm, Comparison, Results } from "@sumeru/lab";
import { wording } from "@sumeru/lab/report";
import { stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { type Column, printTable } from "../terminal/table.ts";

export function printResults({ scenes, arms: all, comparisons, baseline }: Results): void {
  for (const { name } of scenes) {
    const arms = all.filter(({ scene }) => scene === name);
    stdout.line(`\n${stdout.style.bold(name)}`);
    printTable(arms, columnsFor(arms));
  }
  if (comparisons.length > 0) stdout.line(`\n${comparisons.map(linesOf).join("\n")}`);
  if (baseline?.comparisons.length) stdout.line(`\n${baseline.comparisons.map(linesOf).join("\n")}`);
  if (baseline?.outcome === "held") stdout.line(wording.baselineWords.held);
}

/** Only the columns that have something to say. */
function columnsFor(arms: Arm[]): Column<Arm>[] {
  const isJudged = arms.some(({ judged }) => judged > 0);
  const k = wording.columnK(arms);
  const figure = (title: string, cell: Column<Arm>["cell"], isShown = true): Column<Arm>[] =>
    isShown ? [{ title, cell, align: "right" }] : [];
  return [
    { title: "AGENT", cell: wording.armLabel, shrinks: true },
    ...figure(isJudged ? "PASSED" : "OUTCOME", wording.tally),
    ...figure("RATE", ({ rate }) => wording.percent(rate), isJudged),
    ...figure("95% INTERVAL", wording.range, isJudged),
    ...figure(`PASS@${k}`, ({ passAtK }) => wording.percent(passAtK[k - 1]), isJudged && k > 1),
    ...figure(`PASS^${k}`, ({ passHatK }) => wording.percent(passHatK[k - 1]), isJudged && k > 1),
    ...wording.measureNames.flatMap((measure) =>
      figure(
        wording.amounts[measure].title.toUpperCase(),
        (arm) => wording.typical(arm, measure),
        arms.some((arm) => arm[measure]),
      ),
    ),
    ...figure(
      "SET-UP ERRORS",
      ({ errors }) => errors,
      arms.some(({ errors }) => errors > 0),
    ),
  ];
}

function linesOf(comparison: Comparison): string {
  const { verdict, finding, difference, remarks } = comparison;
  const { bold, dim, green, red } = stdout.style;
  const paint = { better: green, worse: red, same: bold, "too-few": String }[verdict];
  const figures = `${wording.points(difference)} points (95%: ${wording.spanOf(comparison)}), ${wording.significance(comparison)}.`;
  return `${paint(oneLine(finding))} ${dim(`(${oneLine(wording.scopeOf(comparison))})`)}\n  ${[figures, ...remarks].join(" ")}`;
}
