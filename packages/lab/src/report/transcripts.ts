import { shorten } from "@sumeru/core";
import type { OutFolder } from "../experiment/out-folder.ts";
import type { Results } from "../experiment/results.ts";
import { hashOf } from "../scene/tree.ts";
import { fileNames, type Status, type TrialResult, tokensOf } from "../trial/result.ts";
import type { Step } from "../trial/steps.ts";
import { type Markup, markup } from "./markup.ts";
import { amounts, armLabel, counted } from "./wording.ts";

/** About the most text that a page holds. Each trial gets its share, and its own files have the rest. */
const pageLength = 16 * 2 ** 20;
const shortestText = 200;

export const marks: Record<Status, string> = { passed: "✓", failed: "✕", observed: "•", error: "!" };
const statusWords: Record<Status, string> = {
  passed: "passed",
  failed: "failed",
  observed: "observed",
  error: "set-up error",
};

export const trialLabel = (trial: TrialResult): string =>
  `${armLabel(trial)} #${trial.repeat}, ${statusWords[trial.status]}`;

/** Each trial as a template, from which the page's script puts any two side by side. */
export function transcripts({ scenes, trials }: Results, out: OutFolder): Markup | null {
  if (trials.length === 0) return null;
  const options = scenes.map(
    ({ name }) =>
      markup`<optgroup label="${name}">${trials.map((trial, index) => trial.scene === name && markup`<option value="${index}">${scenes.length > 1 && `${name}: `}${trialLabel(trial)}</option>`)}</optgroup>`,
  );
  const templates = trials.map((trial) => {
    const steps: Step[] = JSON.parse(out.read(trial, fileNames.steps) || "[]");
    const share = pageLength / trials.length;
    const most = Math.max(shortestText, Math.floor(share / (3 * steps.length + 1)));
    return markup`<template data-scene="${trial.scene}" data-arm="${armLabel(trial)}" data-status="${trial.status}">
      ${movesOf(steps).map((move) => markup`<div class="move" data-key="${keyOf(move)}">${move.map((step) => stepView(step, most))}</div>`)}
      ${outcomeView(trial, shorten(out.read(trial, fileNames.diff), Math.min(100_000, Math.floor(share / 3))))}
    </template>`;
  });
  return markup`<section id="side-by-side"><h2>Side by side</h2>
    <p class="lead">Two trials, from where they first differ. Click one above to see it beside the nearest that ended otherwise.</p>
    <div class="card"><div class="pair choice"><select aria-label="Left trial">${options}</select><select aria-label="Right trial">${options}</select></div>
    <div id="comparison"></div></div>${templates}</section>`;
}

/** A model never words a thing the same way twice, so words go with the call or the answer that they lead up to. */
function movesOf(steps: Step[]): Step[][] {
  const moves: Step[][] = [[]];
  for (const step of steps) {
    moves.at(-1)?.push(step);
    if (step.kind === "task" || step.kind === "call") moves.push([]);
  }
  return moves.filter((move) => move.length > 0);
}

/** Without a call's output, since times and ids in it would differ in any two trials. */
function keyOf(move: Step[]): string {
  const { tool, text, isError } = move.at(-1) ?? {};
  return hashOf([tool?.toLowerCase(), text, isError]).slice(0, 12);
}

function stepView({ kind, text, tool, output, isError }: Step, most: number): Markup {
  if (kind !== "call") return markup`<p class="${kind}">${shorten(text, most)}</p>`;
  return markup`<div class="call ${isError && "broken"}"><span class="tool">${tool}${isError && " failed"}</span><pre>${shorten(text, most)}</pre>${output && markup`<pre class="output" tabindex="0">${shorten(output, most)}</pre>`}</div>`;
}

function outcomeView(trial: Results["trials"][number], diff: string): Markup {
  const { status, ending, reason, checks, turns, costUsd, durationMs, folder } = trial;
  const tokens = tokensOf(trial);
  const facts = [
    counted(turns, "turn"),
    tokens && `${amounts.tokens.format(tokens)} tokens`,
    costUsd && amounts.costUsd.format(costUsd),
    amounts.durationMs.format(durationMs),
  ];
  const lineKinds: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk", "#": "file" };
  const lines = diff
    .trimEnd()
    .split("\n")
    .map(
      (line) =>
        markup`<span class="${/^(\+\+\+|---) "?[ab/]/.test(line) ? "file" : lineKinds[line.charAt(0)]}">${line}\n</span>`,
    );
  return markup`<div class="outcome">
    <h3><span class="mark ${status}">${marks[status]}</span> ${statusWords[status]} <small>${facts.filter(Boolean).join(" · ")}</small></h3>
    ${(ending !== "finished" || status === "error") && markup`<p class="reason">${reason}</p>`}
    ${checks.map(({ name, passed, detail }) => markup`<details class="check ${passed ? "passed" : "failed"}" ${!passed && "open"}><summary>${name}</summary><pre>${detail}</pre></details>`)}
    ${diff ? markup`<pre class="diff" tabindex="0">${lines}</pre>` : markup`<p class="faint">The workspace is unchanged.</p>`}
    <p class="faint">Files: <code>${folder}</code></p>
  </div>`;
}
