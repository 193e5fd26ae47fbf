// What a quick command needs of events, without the schemas and so without zod.
import { SumeruError } from "./errors.ts";
import type { EventName, StreamEvent } from "./events.ts";
import type { Reply } from "./replies.ts";
import type { Turn } from "./turn.ts";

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

type Closing = Extract<StreamEvent, { event: "done" | "suspend" | "error" }>;

/** The result of a run with these turns. Any end but `done` is thrown, so that undone work never passes for success. */
export function resultAt({ event, value }: Closing, turns: Turn[]): Reply<"result"> {
  if (event === "error") throw new SumeruError(value.error, value.message);
  if (event === "suspend") {
    const wayOut = "The next message continues the session.";
    throw new SumeruError("adapter_timeout", `The run reached sendTimeoutMs after ${value.elapsedMs} ms. ${wayOut}`);
  }
  return { output: turns.findLast(({ role }) => role === "assistant")?.content ?? "", turns, summary: value };
}
