import { defaultVariant } from "../scene/scene.ts";
import type { Count } from "../statistics/rate.ts";
import { type ArmName, isSameArm } from "./arms.ts";

export type Tally = ArmName & Count & { errors: number };

/** Does `b` pass more often than `a`? */
export interface Question {
  kind: "gateway" | "variant" | "baseline";
  a: string;
  b: string;
  /** What is the same on both sides, such as the gateway, or null. */
  within: string | null;
  /** The arms to compare. Those of more than one scene are paired by scene. */
  pairs: [a: Tally, b: Tally][];
}

/** Each variant against its control, and each gateway against each earlier one. */
export function questionsOf(arms: readonly (Tally & { control: string | null })[]): Question[] {
  const questions = arms.flatMap((b, index): Question[] => [
    ...arms
      .filter((a) => b.control !== null && isSameArm(a, { ...b, variant: b.control }))
      .map((a): Question => ({ kind: "variant", a: a.variant, b: b.variant, within: b.gateway, pairs: [[a, b]] })),
    ...arms
      .slice(0, index)
      .filter((a) => a.scene === b.scene && a.variant === b.variant)
      .map((a): Question => ({ kind: "gateway", a: a.gateway, b: b.gateway, within: variantOf(b), pairs: [[a, b]] })),
  ]);
  return withOverall(questions.toSorted((x, y) => y.kind.localeCompare(x.kind)));
}

/** Each arm against the same arm of an earlier run. */
export function baselineQuestions(arms: readonly Tally[], baseline: readonly Tally[]): Question[] {
  const questions = arms.flatMap((b) =>
    baseline
      .filter((a) => isSameArm(a, b))
      .map(
        (a): Question => ({ kind: "baseline", a: "the baseline", b: b.gateway, within: variantOf(b), pairs: [[a, b]] }),
      ),
  );
  return withOverall(questions);
}

const variantOf = ({ variant }: ArmName): string | null => (variant === defaultVariant ? null : variant);

export const scenesOf = ({ pairs }: Pick<Question, "pairs">): string[] => [
  ...new Set(pairs.map(([{ scene }]) => scene)),
];

/** Puts first each question that several scenes ask, over all of them. */
function withOverall(questions: Question[]): Question[] {
  const answerable = questions.filter(({ pairs }) => pairs.flat().every(({ judged }) => judged > 0));
  const overall = new Map<string, Question>();
  for (const { kind, a, b, within: own, pairs } of answerable) {
    const within = kind === "variant" ? own : null;
    const key = JSON.stringify([kind, a, b, within]);
    overall.set(key, { kind, a, b, within, pairs: [...(overall.get(key)?.pairs ?? []), ...pairs] });
  }
  return [...[...overall.values()].filter((question) => scenesOf(question).length > 1), ...answerable];
}
