import { setMaxListeners } from "node:events";
import { type AgentIdentity, type TrialResult, tokensOf } from "../trial/result.ts";
import type { Executor, Trial } from "../trial/trial.ts";
import { Budget, type Limits } from "./budget.ts";
import type { OutFolder } from "./out-folder.ts";

/** After so many set-up errors in a row, more trials would only wait for the same fault. */
const mostErrorsInARow = 3;

export interface Experiment extends Limits {
  trials: Trial[];
  execute: Executor;
  out: OutFolder;
  parallel: number;
  /** Who would run each gateway's trials now, where that is known. */
  agents: Map<string, AgentIdentity>;
  signal: AbortSignal;
  onStart?(alreadyDone: number): void;
  onResult?(result: TrialResult): void;
}

export interface Outcome {
  /** In the plan's order. */
  results: TrialResult[];
  /** Why some trials did not run, or null. */
  stopped: string | null;
}

/** Runs the trials that the folder does not hold yet, and those that ended in a set-up error. */
export async function runExperiment(experiment: Experiment): Promise<Outcome> {
  const { trials, execute, out, agents } = experiment;
  const results = new Map(trials.map((trial) => [trial, out.find(trial, agents.get(trial.gateway))]));
  const budget = new Budget(experiment, out.unkept);
  for (const result of results.values()) if (result) budget.add(result);
  const waiting = trials.filter((trial) => (results.get(trial)?.status ?? "error") === "error");
  experiment.onStart?.(trials.length - waiting.length);

  const halt = new AbortController();
  const signal = AbortSignal.any([experiment.signal, halt.signal]);
  setMaxListeners(0, signal);
  const keepBudget = (): void => void (budget.exhausted && halt.abort());
  const errorsInARow = new Map<string, number>();
  let givenUp: string | null = null;
  let left = waiting.length;

  const runOne = async (trial: Trial): Promise<void> => {
    const arm = JSON.stringify([trial.scene.name, trial.gateway]);
    if ((errorsInARow.get(arm) ?? 0) >= mostErrorsInARow) {
      givenUp = `gateway "${trial.gateway}" had ${mostErrorsInARow} set-up errors in a row`;
      return;
    }
    let counted = 0;
    const onTokens = (tokens: number): void => {
      // A response that overdraws the budget may be the trial's last, so only a further one ends it.
      keepBudget();
      counted += tokens;
      budget.tokens += tokens;
    };
    const output = await execute(trial, { signal, onTokens }).catch((error: unknown) => {
      out.addUnkept(counted);
      throw error;
    });
    const { result } = output;
    const earlier = results.get(trial);
    if (earlier) out.addUnkept(tokensOf(earlier) ?? 0, earlier.costUsd ?? 0);
    out.save(output);
    results.set(trial, result);
    left--;
    errorsInARow.set(arm, result.status === "error" ? (errorsInARow.get(arm) ?? 0) + 1 : 0);
    budget.add(result, counted);
    experiment.onResult?.(result);
    keepBudget();
  };

  keepBudget();
  const queue = waiting.values();
  const faults: unknown[] = [];
  const work = async (): Promise<void> => {
    for (const trial of queue) {
      if (signal.aborted) return;
      await runOne(trial).catch((error: unknown) => {
        if (!signal.aborted) faults.push(error);
        halt.abort();
      });
    }
  };
  await Promise.all(Array.from({ length: Math.min(experiment.parallel, waiting.length) }, work));
  if (faults.length > 0) throw faults[0];
  const reason = experiment.signal.aborted ? "it was interrupted" : (budget.exhausted ?? givenUp);
  return { results: [...results.values()].filter((result) => result !== undefined), stopped: left > 0 ? reason : null };
}
