import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { scratch } from "@sumeru/test/house";

const probe = `
  const { fdatasyncSync, openSync, writeSync } = require("node:fs");
  const { parentPort, workerData } = require("node:worker_threads");
  const file = openSync(workerData, "w");
  let longest = 0;
  setInterval(() => {
    const begun = performance.now();
    writeSync(file, "x", 0);
    fdatasyncSync(file);
    longest = Math.max(longest, performance.now() - begun);
  }, 10);
  parentPort.on("message", () => parentPort.postMessage(longest));`;

/** Syncs one byte every 10 ms, on a thread of its own. The returned function ends that, and gives the longest it took. */
export function watchDisk() {
  const worker = new Worker(probe, { eval: true, workerData: join(scratch(), "byte"), execArgv: [] });
  return async () => {
    worker.postMessage(null);
    const [longest] = await once(worker, "message");
    await worker.terminate();
    return longest;
  };
}
