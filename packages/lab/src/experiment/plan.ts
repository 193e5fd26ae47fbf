import type { Scene } from "../scene/scene.ts";
import type { Trial } from "../trial/trial.ts";

/**
 * Round by round, each arm once, with another arm first each time. A model that drifts, or a run that is stopped, then
 * treats all arms alike.
 */
export function planTrials(scenes: readonly Scene[], gateways: readonly string[], repeats: number): Trial[] {
  return Array.from({ length: repeats }, (_, round) =>
    scenes.flatMap((scene) => {
      const arms = scene.variants.flatMap((variant) =>
        gateways.map((gateway) => ({ scene, variant, gateway, repeat: round + 1 })),
      );
      const first = round % arms.length;
      return [...arms.slice(first), ...arms.slice(0, first)];
    }),
  ).flat();
}
