// What the model no longer sees once its context has filled. A cut is stored as the text of a system turn and read back
// from it, so these sentences are a stored format: every later release must still understand them.
import type { Turn } from "@sumeru/core";

/** Each is the index of the first turn that is spared. */
export interface Cut {
  output: number;
  text: number;
  turns: number;
}

export const noCut: Cut = { output: 0, text: 0, turns: 0 };

const opening = "The model's context is full.";
const sentences = {
  output: "Tool output is dropped before turn",
  text: "Long text is shortened before turn",
  turns: "Whole turns are left out before turn",
};
const kinds = ["output", "text", "turns"] as const;

export function noteOf(cut: Cut): string {
  const told = kinds.filter((kind) => cut[kind] > 0).map((kind) => `${sentences[kind]} ${cut[kind]}.`);
  return [opening, ...told, "The record keeps everything."].join(" ");
}

export function cutIn({ role, content }: Turn): Cut | null {
  if (role !== "system" || !content.startsWith(opening)) return null;
  const [output = 0, text = 0, turns = 0] = kinds.map((kind) =>
    Number(new RegExp(`${sentences[kind]} (\\d+)`).exec(content)?.[1] ?? 0),
  );
  return { output, text, turns };
}

/**
 * A cut that leaves out more, the least valuable first, or null if nothing is left to give up. It aims at half the
 * size, because each new cut costs the provider's cache.
 */
export function tighter(cut: Cut, turns: Turn[], sizeOf: (cut: Cut) => number): Cut | null {
  const newest = turns.at(-1)?.index ?? 0;
  const size = sizeOf(cut);
  const next = { ...cut };

  /** Moves one bound as far as it helps, and says whether enough has been gained to try again. */
  const advance = (kind: keyof Cut, limit: number): boolean => {
    const goal = Math.max(size / 2, sizeOf({ ...next, [kind]: limit }));
    for (let high = limit; next[kind] < high; ) {
      const middle = Math.floor((next[kind] + high) / 2);
      if (sizeOf({ ...next, [kind]: middle }) <= goal) high = middle;
      else next[kind] = middle + 1;
    }
    return sizeOf(next) < size * 0.9;
  };

  if (advance("output", newest) || advance("text", newest)) return next;
  // One oversized result must not cost the whole conversation.
  const withoutNewestOutput = { ...next, output: newest + 1 };
  if (sizeOf(withoutNewestOutput) < size / 2) return withoutNewestOutput;
  if (!advance("turns", newest)) advance("output", newest + 1);
  return sizeOf(next) < size ? next : null;
}
