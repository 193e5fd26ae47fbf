import { isClosing, type StreamEvent } from "@sumeru/client";

/**
 * The log has a turn's text only with the turn, after its tool calls. For the events up to `lastPastId`, this puts
 * the text first again, as it was seen live, and leaves out the questions that have been answered.
 */
export async function* inSpokenOrder(
  events: AsyncIterable<StreamEvent>,
  lastPastId: number,
): AsyncGenerator<StreamEvent> {
  let held: StreamEvent[] = [];
  for await (const event of events) {
    if (event.id === undefined || event.id > lastPastId) {
      yield event;
      continue;
    }
    if (event.event === "permission") {
      held = held.filter(
        ({ event: name, value }) => name !== "permission" || value.requestId !== event.value.requestId,
      );
    }
    held.push(event);
    if (event.event === "run" || event.event === "turn" || isClosing(event) || event.id === lastPastId)
      yield* held.splice(0);
  }
}
