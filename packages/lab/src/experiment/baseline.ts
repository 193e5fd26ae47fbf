import { readFileSync } from "node:fs";
import { count, messageOf, SetupError } from "@sumeru/core";
import { z } from "zod";
import type { Trial } from "../trial/trial.ts";
import { type Arm, isSameArm } from "./arms.ts";
import { answer, type Comparison } from "./comparisons.ts";
import { baselineQuestions, type Tally } from "./questions.ts";

const tallySchema = z
  .object({
    scene: z.string(),
    variant: z.string(),
    gateway: z.string(),
    passed: count,
    judged: count.max(1e6),
    errors: count,
  })
  .refine(({ passed, judged }) => passed <= judged);
const baselineSchema = z.object({ arms: z.array(tallySchema) });

export interface BaselineVerdict {
  /** `undecided`: a rate fell, and no outcome of so few trials could have shown a regression. */
  outcome: "held" | "regressed" | "undecided";
  comparisons: Comparison[];
}

/** The arms of an earlier results.json. It throws unless this plan has some of them, since nothing could then regress. */
export function readBaseline(path: string, plan: readonly Trial[]): Tally[] {
  let arms: Tally[];
  try {
    arms = baselineSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path)))).arms;
  } catch (error) {
    const cause = error instanceof z.ZodError ? "it is not the results.json of a run" : messageOf(error);
    throw new SetupError(`Cannot use ${path} as a baseline: ${cause}.`);
  }
  const isPlanned = (arm: Tally): boolean =>
    plan.some(
      ({ scene, variant, gateway }) =>
        scene.checks.length > 0 && isSameArm(arm, { scene: scene.name, variant: variant.name, gateway }),
    );
  const shared = arms.filter((arm) => arm.judged > 0 && isPlanned(arm));
  if (shared.length > 0) return shared;
  throw new SetupError(`${path} has no judged trials of a scene, variant and gateway that this run has too.`);
}

export function compareWithBaseline(arms: readonly Arm[], baseline: readonly Tally[]): BaselineVerdict {
  const comparisons = answer(baselineQuestions(arms, baseline));
  if (comparisons.some(({ verdict }) => verdict === "worse")) return { outcome: "regressed", comparisons };
  // A gate that cannot fail must not pass. Enough scenes make up for few repeats.
  const isBlindTo = ({ b, difference, canTell }: Comparison): boolean =>
    difference < 0 &&
    !canTell &&
    !comparisons.some((other) => other.b === b && other.test === "sign-flip" && other.canTell);
  const isBlind = comparisons.length === 0 || comparisons.some((one) => one.test === "fisher" && isBlindTo(one));
  return { outcome: isBlind ? "undecided" : "held", comparisons };
}
