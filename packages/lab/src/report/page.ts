import { createHash } from "node:crypto";
import { raw } from "hono/html";
import style from "../../page/report.css" with { type: "text" };
import script from "../../page/side-by-side.js" with { type: "text" };
import { measures } from "../experiment/arms.ts";
import type { OutFolder } from "../experiment/out-folder.ts";
import type { Results } from "../experiment/results.ts";
import { sum } from "../statistics/distributions.ts";
import type { Status } from "../trial/result.ts";
import { findings } from "./findings.ts";
import { type Markup, markup } from "./markup.ts";
import { sceneSection } from "./scene-section.ts";
import { marks, transcripts } from "./transcripts.ts";
import { amounts, baselineWords, counted, none, shortfalls } from "./wording.ts";

const comparisonsLead =
  "A difference counts only if an exact test shows it, allowing for how many were tried. Each bar is a 95% interval.";

/** One file that loads nothing, and runs no script but its own. */
export function pageOf(results: Results, out: OutFolder): string {
  const { scenes, arms, comparisons, baseline, createdAt } = results;
  const gateways = [...new Set(arms.map(({ gateway }) => gateway))];
  const title = `${scenes.length === 1 ? scenes[0]?.name : counted(scenes.length, "scene")} on ${gateways.length > 3 ? counted(gateways.length, "agent") : new Intl.ListFormat("en").format(gateways)}`;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title} · Sumeru</title><style>${raw(style)}</style></head>
<body><main>
  <header><p class="eyebrow">Sumeru scene lab · ${createdAt.slice(0, 16).replace("T", " ")} UTC</p><h1>${title}</h1>${totals(results)}</header>
  ${shortfalls(results).map((line) => markup`<p class="notice">${line}</p>`)}
  ${baseline && findings("Against the baseline", baselineWords[baseline.outcome], baseline.comparisons)}
  ${findings("Findings", comparisonsLead, comparisons)}
  ${scenes.map((scene) => sceneSection(scene, results))}
  ${transcripts(results, out)}
  ${provenance(results)}
</main><script type="module">${raw(script)}</script></body></html>
`.toString();
}

function totals({ trials }: Results): Markup {
  const entry = (name: unknown, value: unknown): Markup => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`;
  const names: Record<Status, string> = {
    passed: "Passed",
    failed: "Failed",
    observed: "Observed",
    error: "Set-up errors",
  };
  const counts = (Object.keys(names) as Status[]).map((status) => {
    const count = trials.filter((trial) => trial.status === status).length;
    return count > 0 && entry(markup`<span class="mark ${status}">${marks[status]}</span>${names[status]}`, count);
  });
  const spent = (["tokens", "costUsd", "durationMs"] as const).map((measure) => {
    const values = trials.flatMap((trial) => measures[measure](trial) ?? []);
    const { title, format } = amounts[measure];
    const name = values.length < trials.length ? `${title} of ${counted(values.length, "trial")}` : title;
    return values.length > 0 && entry(measure === "durationMs" ? "Agent time" : name, format(sum(values)));
  });
  return markup`<dl class="totals">${entry("Trials", trials.length)}${counts}${spent}</dl>`;
}

function provenance({ scenes, trials }: Results): Markup {
  const agents = new Map(trials.map((trial) => [`${trial.gateway} ${trial.agent.hash} ${trial.sandboxed}`, trial]));
  const hash = (text: string): Markup => markup`<td><code title="${text}">${text.slice(0, 12)}</code></td>`;
  return markup`<section><h2>What ran</h2><div class="card scroll" tabindex="0"><table class="provenance">
    <thead><tr><th>Agent</th><th>Adapter</th><th>Version</th><th>Model</th><th>Sandbox</th><th>Hash</th></tr></thead>
    <tbody>${[...agents.values()].map(({ gateway, agent, sandboxed }) => markup`<tr><th scope="row">${gateway}</th><td>${agent.adapter}</td><td>${agent.version ?? none}</td><td>${agent.model ?? "its default"}</td><td>${sandboxed ? "yes" : "none"}</td>${hash(agent.hash)}</tr>`)}</tbody>
    <thead><tr><th colspan="5">Scene</th><th>Hash</th></tr></thead>
    <tbody>${scenes.map((scene) => markup`<tr><th scope="row" colspan="5">${scene.name}</th>${hash(scene.hash)}</tr>`)}</tbody>
  </table></div>
  <p class="method">Pass rates have Clopper–Pearson intervals. Within a scene, two rates are compared by Fisher's exact test. Across scenes, each scene counts once, in a sign-flip test. Holm's method adjusts for the number of comparisons. A timeout is a failed task, and a set-up error is in no rate.</p></section>`;
}
