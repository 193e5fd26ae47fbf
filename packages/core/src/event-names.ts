import type { EventName } from "./events.ts";

/** The envelope type of each event's data. */
export const eventTypes = {
  run: "@sumeru/run",
  queued: "@sumeru/queued",
  turn: "@sumeru/turn",
  tool: "@sumeru/tool-start",
  permission: "@sumeru/permission",
  retry: "@sumeru/retry",
  recall: "@sumeru/recalled",
  done: "@sumeru/summary",
  suspend: "@sumeru/suspend",
  error: "@sumeru/error",
  delta: "@sumeru/delta",
  heartbeat: "@sumeru/heartbeat",
} as const satisfies Record<EventName, string>;

/** Each run ends with exactly one closing event. */
export function isClosing<Event extends { event: string }>(
  event: Event,
): event is Extract<Event, { event: "done" | "suspend" | "error" }> {
  return event.event === "done" || event.event === "suspend" || event.event === "error";
}
