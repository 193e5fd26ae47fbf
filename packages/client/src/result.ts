import { type EventValue, type Reply, type StreamEvent, SumeruError, type Turn } from "@sumeru/core";

/** Reads a run to its end. Any end but `done` is thrown, so that undone work never passes for success. */
export async function resultOf(
  run: AsyncIterable<StreamEvent>,
  onQuestion?: (question: EventValue<"permission">) => Promise<void>,
): Promise<Reply<"result">> {
  const turns: Turn[] = [];
  for await (const { event, value } of run) {
    if (event === "turn") turns.push(value);
    if (event === "permission" && !value.decision) await onQuestion?.(value);
    if (event === "error") throw new SumeruError(value.error, value.message);
    if (event === "suspend") {
      const wayOut = "The next message continues the session.";
      throw new SumeruError("adapter_timeout", `The run reached sendTimeoutMs after ${value.elapsedMs} ms. ${wayOut}`);
    }
    if (event === "done") {
      return { output: turns.findLast(({ role }) => role === "assistant")?.content ?? "", turns, summary: value };
    }
  }
  throw new SumeruError("interrupted", "The run's events ended before the run did.");
}
