import type { Scene } from "../scene/scene.ts";
import type { TrialResult } from "../trial/result.ts";
import { type Arm, summarizeArms } from "./arms.ts";
import { type BaselineVerdict, compareWithBaseline } from "./baseline.ts";
import { answer, type Comparison } from "./comparisons.ts";
import { placeOfTrial } from "./out-folder.ts";
import { questionsOf, type Tally } from "./questions.ts";
import type { Outcome } from "./run-experiment.ts";

/** results.json. Later releases may add keys, and rename none. */
export interface Results {
  format: 1;
  createdAt: string;
  planned: number;
  /** Why some trials did not run, or null. */
  stopped: string | null;
  scenes: { name: string; description: string; hash: string; checks: number }[];
  arms: Arm[];
  comparisons: Comparison[];
  baseline: BaselineVerdict | null;
  /** `folder` holds its files, and is relative to results.json. */
  trials: (TrialResult & { folder: string })[];
}

interface Design {
  scenes: Scene[];
  gateways: string[];
  planned: number;
  baseline: Tally[] | null;
}

export function resultsOf({ scenes, gateways, planned, baseline }: Design, { results, stopped }: Outcome): Results {
  const arms = summarizeArms(scenes, gateways, results);
  return {
    format: 1,
    createdAt: new Date().toISOString(),
    planned,
    stopped,
    scenes: scenes.map(({ name, description, hash, checks }) => ({ name, description, hash, checks: checks.length })),
    arms,
    comparisons: answer(questionsOf(arms)),
    baseline: baseline && compareWithBaseline(arms, baseline),
    trials: results.map((result) => ({ ...result, folder: placeOfTrial(result) })),
  };
}
