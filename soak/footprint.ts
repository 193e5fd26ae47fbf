import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { fault, say } from "./report.ts";

/** Options for a server whose footprint can be taken. */
export const probed = { env: { NODE_OPTIONS: `--require "${fileURLToPath(new URL("probe.cjs", import.meta.url))}"` } };

/** `live` is the main thread's memory after a collection. `resident` adds SQLite, other threads and garbage. In MiB. */
export async function footprintOf({ house }, when) {
  const { length } = house.stdout();
  process.kill(house.pid, "SIGUSR2");
  while (house.stdout().length === length) await sleep(5);
  const { heapUsed, external, rss } = JSON.parse(house.stdout().slice(length));
  const [live, resident] = [(heapUsed + external) / 2 ** 20, rss / 2 ** 20];
  const descriptors = readdirSync(`/proc/${house.pid}/fd`).length;
  say(`${when}: ${live.toFixed(1)} MiB live, ${resident.toFixed(0)} MiB resident, ${descriptors} descriptors`);
  return { live, resident, descriptors };
}

export function checkGrowth(before, after, allowed) {
  for (const [what, most] of Object.entries(allowed)) {
    const growth = after[what] - before[what];
    if (growth > most) fault(`the server's footprint grew: ${what}`, `by ${growth.toFixed(1)}, and ${most} is allowed`);
  }
}

/** Runs `work(fifth)` five times. The first two warm the server up, and over the rest its footprint must stay level. */
export async function checkLevel(server, work) {
  const footprints = [];
  for (let fifth = 0; fifth < 5; fifth++) footprints.push(await footprintOf(server, await work(fifth)));
  // Room for compiled code, for idle connections, and for the search thread, which comes and goes with its heap, caches and files.
  checkGrowth(footprints[1], footprints[4], { live: 3, resident: 60, descriptors: 64 });
}
