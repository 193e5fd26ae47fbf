import { type Signal, signal } from "@preact/signals";

/** The folder above the console's own, which includes any proxy's prefix. */
export const houseUrl = new URL("..", location.href);

/** A value that outlives the page. Houses under two prefixes of one host each have their own. */
export function remembered<Value extends string>(name: string, usual: Value): Signal<Value> {
  const key = `sumeru:${houseUrl.pathname}:${name}`;
  const value = signal((localStorage.getItem(key) as Value | null) ?? usual);
  value.subscribe((now) => {
    try {
      if (now === usual) localStorage.removeItem(key);
      else localStorage.setItem(key, now);
    } catch {
      // A draft may be larger than the browser's quota, and must still be sent.
    }
  });
  return value;
}
