import type { SumeruClient } from "@sumeru/client";
import { useEffect, useState } from "preact/hooks";
import { changes, client, visible } from "./house.ts";

export interface Loaded<Value> {
  /** The latest that arrived. It stays while the next is on its way, and after a failure. */
  value?: Value;
  error?: unknown;
}

/** Loads again when `inputs` change, after this page has changed the house, and every `everyMs`. */
export function useLoaded<Value>(
  load: (house: SumeruClient, signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  everyMs?: number,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    const left = new AbortController();
    let timer: number | undefined;
    const run = async (): Promise<void> => {
      const outcome = await load(client.value, left.signal).then(
        (value) => ({ value, error: undefined }),
        (error: unknown) => ({ error }),
      );
      if (left.signal.aborted) return;
      setLoaded((last) => ({ ...last, ...outcome }));
      if (everyMs && visible.value) timer = setTimeout(run, everyMs);
    };
    void run();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [...inputs, client.value, changes.value, everyMs && visible.value]);
  return loaded;
}
