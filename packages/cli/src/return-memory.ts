import { getHeapStatistics } from "node:v8";

/** The collection also drops optimised code, which a pause between two busy spells does not repay. */
const checkMs = 10_000;
/** Less than this is not worth a pause. */
const growthBytes = 16 * 2 ** 20;

/**
 * V8 keeps the heap that a busy spell made it grow, mostly empty, for as long as the house then idles. So when the house
 * has gone quiet, this asks for the one kind of collection that also shrinks it.
 */
export function returnMemoryWhenQuiet(): void {
  const heapSize = (): number => getHeapStatistics().total_heap_size;
  let settledSize = heapSize();
  let before = performance.eventLoopUtilization();
  setInterval(async () => {
    const isQuiet = performance.eventLoopUtilization(before).utilization < 0.01;
    before = performance.eventLoopUtilization();
    if (!isQuiet || !process.features.inspector || heapSize() < settledSize + growthBytes) return;
    // A session inside this process: it opens no port.
    const session = new (await import("node:inspector/promises")).Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage");
    session.disconnect();
    settledSize = heapSize();
  }, checkMs).unref();
}
