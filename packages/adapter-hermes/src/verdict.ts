import { SumeruError } from "@sumeru/core";
import type { Message } from "./database.ts";

const iterationLimit = "You've reached the maximum number of tool-calling iterations";

/**
 * Hermes says `end_turn` however a run went. This tells from what it stored whether the model finished an answer,
 * and throws if not. `cause` is what Hermes said or logged about it.
 */
export function checkAnswered(messages: Message[], cause: () => string | undefined): void {
  const [last, previous] = messages.toReversed();
  if (previous?.role === "user" && previous.content?.startsWith(iterationLimit) && !last?.finishReason) {
    throw new SumeruError("max_turns", "Hermes reached its own limit on model requests. Send a message to go on.");
  }
  if (last?.role === "assistant" && !last.toolCalls) {
    if (last.finishReason === "length") {
      throw new SumeruError("adapter_error", "The model's answer to Hermes was cut off, so it is unfinished.");
    }
    // What Hermes writes by itself has no finish reason. That is an answer only where it repeats the model's words,
    // which it does when the model has answered, saved a memory, and then has nothing to add.
    const said = messages.findLast(({ toolCalls }) => toolCalls)?.content?.trim();
    if (last.finishReason || (said && said === last.content)) return;
  }
  throw new SumeruError("adapter_error", `Hermes got no answer from its model: ${cause() ?? "it gave no reason"}`);
}
