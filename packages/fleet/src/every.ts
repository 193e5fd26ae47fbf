import { setTimeout as delay } from "node:timers/promises";

/** Resolves early on an abort. */
export const pause = (ms: number, signal: AbortSignal): Promise<void> =>
  delay(ms, undefined, { signal }).catch(() => undefined);

/** Repeats `work` after each pause, whatever became of the last try, until the signal aborts. */
export async function every(ms: number, signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
  for (await pause(ms, signal); !signal.aborted; await pause(ms, signal)) await work().catch(() => undefined);
}

/** Tries until it succeeds, which outlasts an outage of NATS. It rejects only on an abort. */
export async function untilDone<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  for (; ; await pause(500, signal)) {
    signal.throwIfAborted();
    const [outcome] = await Promise.allSettled([work()]);
    if (outcome.status === "fulfilled") return outcome.value;
  }
}
