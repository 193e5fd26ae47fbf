import { computed, signal } from "@preact/signals";
import { type ErrorCode, SumeruClient, SumeruError } from "@sumeru/client";
import { houseUrl, remembered } from "./remembered.ts";

export const token = remembered<string>("token", "");

/** Where the API is, below the house's URL. Every view starts afresh when it changes. */
export const apiPath = signal("");

export const client = computed(
  () => new SumeruClient({ url: houseUrl.href + apiPath.value, token: token.value, reconnectMs: Infinity }),
);

/** Rises when this page has changed something, so that lists need not wait for their next poll. */
export const changes = signal(0);

/** A browser opens six connections to a host, so a hidden tab must hold none. */
export const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  visible.value = !document.hidden;
});

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof SumeruError && error.code === code;
