// A view's address is the URL's fragment, so the console needs no rewriting under any prefix.
import { signal } from "@preact/signals";

export interface Address {
  /** `#/sessions/ID/turns/3` is `["sessions", "ID", "turns", "3"]`. */
  path: string[];
  query: URLSearchParams;
}

function current(): Address {
  const [, path = "", query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

export const address = signal(current());
addEventListener("hashchange", () => {
  address.value = current();
});

export function link(path: (string | number)[], query: Record<string, string> = {}): string {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "")).toString();
  return `#/${path.join("/")}${search && `?${search}`}`;
}

export function go(href: string): void {
  location.hash = href;
}

/** Changes the address without adding a step for the Back button. */
export function replaceAddress(href: string): void {
  history.replaceState(null, "", href);
  address.value = current();
}
