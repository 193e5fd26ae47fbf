import { SetupError } from "@sumeru/core";
import { defaultVariant, type Scene, type Variant } from "./scene.ts";
import { hashOf } from "./tree.ts";

export type Ablation = "skills" | "memory";

/** Each variant that has this knowledge gets a control without it. */
export function ablate(scenes: readonly Scene[], what: Ablation): Scene[] {
  if (!scenes.some(({ variants }) => variants.some((variant) => variant[what].length > 0))) {
    throw new SetupError(`--ablate ${what} has nothing to take away: knowledge.${what} is empty in every scene.`);
  }
  return scenes.map((scene) => ({ ...scene, variants: withControls(scene.variants, what) }));
}

const substanceOf = ({ task, skills, memory, recall = [] }: Variant): string => hashOf([task, skills, memory, recall]);

function withControls(variants: readonly Variant[], what: Ablation): Variant[] {
  const known = new Map(variants.map((variant) => [substanceOf(variant), variant.name]));
  const isAlone = variants.length === 1 && variants[0]?.name === defaultVariant;
  return variants.flatMap((variant) => {
    if (variant[what].length === 0) return { ...variant, control: null };
    const name = isAlone ? `without-${what}` : `${variant.name}, without ${what}`;
    const without = { ...variant, name, control: null, [what]: [] };
    const twin = known.get(substanceOf(without));
    if (twin) return { ...variant, control: twin };
    known.set(substanceOf(without), name);
    return [without, { ...variant, name: isAlone ? `with-${what}` : variant.name, control: name }];
  });
}
