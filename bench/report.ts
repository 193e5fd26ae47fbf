import { readFileSync } from "node:fs";

export const missed = [];

const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/** Prints one figure. With `atLeast` or `atMost` it is a target, and a miss fails the run. */
export function report(name, value, unit, { atLeast, atMost } = {}) {
  let verdict = "";
  if (atLeast !== undefined || atMost !== undefined) {
    const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
    if (!met) missed.push(name);
    verdict = `${met ? "met" : "MISSED"}: ${atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`}`;
  }
  console.log(`  ${name.padEnd(66)}${rounded(value).padStart(10)} ${unit.padEnd(9)}${verdict}`.trimEnd());
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

/** Milliseconds that `work` takes. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A process's resident memory in MiB: now, or with "VmHWM" at its peak. Linux only. */
export function memoryOf(pid, field = "VmRSS") {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}
