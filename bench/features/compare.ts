import { missed, report } from "../report.ts";

/** How many times longer a job may take at ten times the size: it is the same job, or ten times the job. */
export const [flat, linear] = [3, 15];

/** A second round leaves out what the first spent on warming up, which in a long job hardly counts. */
const isEnough = (rounds, ms) => rounds >= 25 || ms > (rounds < 2 ? 800 : 200);

const shown = (ms) => Number(ms.toPrecision(3)).toLocaleString("en");

/** `measure` gives a job's milliseconds in one world. The two take turns, and the figures are the best of each. */
export async function compare(name, atMost, worlds, measure) {
  try {
    const [usual, large] = await bestOf(worlds, measure, atMost);
    const both = `${shown(usual).padStart(6)} →${shown(large).padStart(6)} ms`;
    report(name.padEnd(49) + both, large / usual, "×", { atMost });
  } catch (error) {
    console.error(`  ${name}: ${error.message}`);
    missed.push(`${name} failed`);
  }
}

async function bestOf(worlds, measure, atMost) {
  const best = worlds.map(() => Infinity);
  const start = performance.now();
  for (let rounds = 1; ; rounds++) {
    for (const [at, world] of worlds.entries()) best[at] = Math.min(best[at], await measure(world));
    const ms = performance.now() - start;
    // One stall of the machine can look like growth, so a miss gets more rounds.
    if (best[1] / best[0] > atMost ? ms > 3000 : isEnough(rounds, ms)) return best;
  }
}
