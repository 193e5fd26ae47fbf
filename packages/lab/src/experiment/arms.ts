import type { Scene } from "../scene/scene.ts";
import { median, sum } from "../statistics/distributions.ts";
import { type Count, type Interval, passAll, passAny, rateInterval, rateOf } from "../statistics/rate.ts";
import { type TrialResult, tokensOf } from "../trial/result.ts";

const largestK = 10;

export interface ArmName {
  scene: string;
  variant: string;
  gateway: string;
}

/** Over the trials that report it. */
export type Spread = { median: number; mean: number; total: number } | null;

/** One variant of one scene on one gateway, over its repeats. */
export interface Arm extends ArmName, Count {
  /** The variant that it is compared with. */
  control: string | null;
  failed: number;
  observed: number;
  errors: number;
  /** Null while nothing has been judged. */
  rate: number | null;
  interval: Interval | null;
  /** For k = 1, 2, … */
  passAtK: number[];
  passHatK: number[];
  tokens: Spread;
  costUsd: Spread;
  durationMs: Spread;
  toolErrors: Spread;
}

export const measures = {
  tokens: tokensOf,
  costUsd: ({ costUsd }) => costUsd,
  durationMs: ({ durationMs }) => durationMs,
  toolErrors: ({ toolErrors }) => toolErrors,
} satisfies Record<string, (trial: TrialResult) => number | null>;

export const isSameArm = (a: ArmName, b: ArmName): boolean =>
  a.scene === b.scene && a.variant === b.variant && a.gateway === b.gateway;

export function summarizeArms(
  scenes: readonly Scene[],
  gateways: readonly string[],
  results: readonly TrialResult[],
): Arm[] {
  return scenes.flatMap((scene) =>
    gateways.flatMap((gateway) =>
      scene.variants.map(({ name: variant, control }) => {
        const name = { scene: scene.name, variant, gateway };
        const trials = results.filter((result) => isSameArm(result, name));
        return { ...name, control, ...summarize(trials, scene.checks.length > 0) };
      }),
    ),
  );
}

function summarize(trials: TrialResult[], hasChecks: boolean): Omit<Arm, keyof ArmName | "control"> {
  const counted = (wanted: TrialResult["status"]): number => trials.filter(({ status }) => status === wanted).length;
  const [passed, failed] = [counted("passed"), counted("failed")];
  // A scene without checks can time out but never pass, so it has no rate.
  const count = { passed, judged: hasChecks ? passed + failed : 0 };
  const ks = Array.from({ length: Math.min(count.judged, largestK) }, (_, index) => index + 1);
  const spread = (measure: keyof typeof measures): Spread => {
    const values = trials.flatMap((trial) => (trial.status === "error" ? [] : (measures[measure](trial) ?? [])));
    const middle = median(values);
    return middle === null ? null : { median: middle, mean: sum(values) / values.length, total: sum(values) };
  };
  return {
    ...count,
    failed,
    observed: counted("observed"),
    errors: counted("error"),
    rate: count.judged ? rateOf(count) : null,
    interval: count.judged ? rateInterval(count) : null,
    passAtK: ks.map((k) => passAny(count, k)),
    passHatK: ks.map((k) => passAll(count, k)),
    tokens: spread("tokens"),
    costUsd: spread("costUsd"),
    durationMs: spread("durationMs"),
    toolErrors: spread("toolErrors"),
  };
}
