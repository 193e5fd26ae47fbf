import type { SumeruClient } from "@sumeru/client";
import { type Failure, isClosing, type StreamEvent } from "@sumeru/core";
import { type TrialResult, tokensOf } from "./result.ts";
import type { TrialOptions } from "./trial.ts";

type Ending = Pick<TrialResult, "ending" | "reason">;
export type Attempt = Ending & Pick<TrialResult, "durationMs">;

/** Gives the agent its task, and waits until it has finished or its time is up. */
export async function attempt(
  client: SumeruClient,
  sessionId: string,
  task: string,
  { timeoutMs, signal, onTokens }: TrialOptions & { timeoutMs: number },
): Promise<Attempt> {
  const start = performance.now();
  /** What the model last failed with, while it has said nothing since. */
  let outage: string | null = null;
  let timedOut: Ending | null = null;
  const timer = setTimeout(() => {
    timedOut = outage
      ? { ending: "error", reason: `The model was still failing when time ran out: ${outage}` }
      : { ending: "timeout", reason: `Timed out after ${timeoutMs / 1000} s.` };
    client.cancel(sessionId).catch(() => undefined);
  }, timeoutMs);
  try {
    for await (const event of client.send(sessionId, task, { signal })) {
      if (isClosing(event)) {
        const ending: Ending =
          event.event === "error" ? (timedOut ?? endingOf(event.value)) : { ending: "finished", reason: null };
        return { ...ending, durationMs: Math.round(performance.now() - start) };
      }
      if (event.event === "retry") outage = event.value.message;
      else if (isProgress(event)) outage = null;
      if (event.event === "turn") onTokens?.(tokensOf(event.value) ?? 0);
    }
    throw new Error("The run ended without a closing event.");
  } finally {
    clearTimeout(timer);
  }
}

function isProgress({ event, value }: StreamEvent): boolean {
  return event === "delta" || event === "tool" || (event === "turn" && value.role === "assistant" && !value.partial);
}

function endingOf({ error, message }: Failure): Ending {
  return error === "max_turns"
    ? { ending: "max_turns", reason: "Ran out of turns." }
    : { ending: "error", reason: message };
}
