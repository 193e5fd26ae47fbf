import { createHash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** Seeded choices. Each actor gets dice of its own, so that its choices do not hang on how the others were scheduled. */
export function dice(seed) {
  const generator = mersenne(createHash("sha1").update(seed).digest().readInt32BE());
  const below = (limit) => Math.floor(uniformFloat64(generator) * limit);
  return {
    below,
    oneIn: (times) => below(times) === 0,
    pick: (list) => list[below(list.length)],
    /** From 1 to the limit, with each order of magnitude as likely as any other. */
    upTo: (limit) => Math.round(limit ** uniformFloat64(generator)),
    for: (actor) => dice(`${seed} ${actor}`),
  };
}
