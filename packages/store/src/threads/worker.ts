import { getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { toWire } from "./errors.ts";
import type { Call } from "./thread.ts";

// Streams go first when the processor is short. Only on Linux does this stay with the one thread.
if (process.platform === "linux") setPriority(Math.min(19, getPriority() + 10));

/** The kinds of job. A thread loads a kind when it is first asked for one. */
const kinds = {
  search: async (dataDir: string) => (await import("../search/jobs.ts")).searchJobs(dataDir),
  recall: async (dataDir: string) => (await import("../memory/recall/jobs.ts")).recallJobs(dataDir),
  bundles: async (dataDir: string) => (await import("../bundles/jobs.ts")).bundleJobs(dataDir),
  upkeep: async (dataDir: string) => (await import("../upkeep/jobs.ts")).upkeepJobs(dataDir),
};
export type Jobs = { [Kind in keyof typeof kinds]: Awaited<ReturnType<(typeof kinds)[Kind]>> };

const loaded: Partial<Record<keyof Jobs, Promise<object>>> = {};

parentPort?.on("message", async ({ id, kind, name, args }: Call) => {
  try {
    loaded[kind] ??= kinds[kind](workerData);
    const result = await Reflect.get(await loaded[kind], name)(...args);
    parentPort?.postMessage({ id, result });
  } catch (error) {
    parentPort?.postMessage({ id, error: toWire(error) });
  }
});
