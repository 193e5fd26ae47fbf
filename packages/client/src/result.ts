import {
  type EventValue,
  isClosing,
  type Reply,
  resultAt,
  type StreamEvent,
  SumeruError,
  type Turn,
} from "@sumeru/core";

/** Reads a run to its end. */
export async function resultOf(
  run: AsyncIterable<StreamEvent>,
  onQuestion?: (question: EventValue<"permission">) => Promise<void>,
): Promise<Reply<"result">> {
  const turns: Turn[] = [];
  for await (const next of run) {
    if (isClosing(next)) return resultAt(next, turns);
    if (next.event === "turn") turns.push(next.value);
    if (next.event === "permission" && !next.value.decision) await onQuestion?.(next.value);
  }
  throw new SumeruError("interrupted", "The run's events ended before the run did.");
}
