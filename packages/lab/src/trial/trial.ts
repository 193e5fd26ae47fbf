import type { Scene, Variant } from "../scene/scene.ts";
import type { TrialResult } from "./result.ts";

export interface Trial {
  scene: Scene;
  variant: Variant;
  gateway: string;
  /** From 1. */
  repeat: number;
}

export interface TrialOutput {
  result: TrialResult;
  /** By the names in `fileNames`. */
  files: Record<string, Uint8Array | string>;
}

export interface TrialOptions {
  signal: AbortSignal;
  /** Told of each model response's tokens as they are spent. */
  onTokens?(tokens: number): void;
}

/** Runs one trial, here or elsewhere. It rejects only when aborted: any other fault is a result with status `error`. */
export type Executor = (trial: Trial, options: TrialOptions) => Promise<TrialOutput>;

/** A trial that has not got anywhere yet, which counts as an error. */
export function blankOutput(
  { scene, variant, gateway, repeat }: Trial,
  setUp: Pick<TrialResult, "agent" | "sandboxed" | "sumeru">,
): TrialOutput {
  return {
    files: {},
    result: {
      scene: scene.name,
      variant: variant.name,
      gateway,
      repeat,
      status: "error",
      ending: "error",
      reason: null,
      checks: [],
      turns: 0,
      toolCalls: 0,
      toolErrors: 0,
      tokens: null,
      costUsd: null,
      durationMs: 0,
      startedAt: new Date().toISOString(),
      sessionId: null,
      sceneHash: scene.hash,
      ...setUp,
    },
  };
}
