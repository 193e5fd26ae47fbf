import { type Failure, isClosing, type Session, type StreamEvent, type Turn } from "@sumeru/core";
import type { House } from "@sumeru/server";
import { type TrialResult, tokensOf } from "./result.ts";
import type { TrialOptions } from "./trial.ts";

type Ending = Pick<TrialResult, "ending" | "reason">;
export type Attempt = Ending &
  Pick<TrialResult, "durationMs" | "tokens" | "costUsd"> & {
    /** All that followed the task. */
    turns: Turn[];
  };

/** Gives the agent its task, and waits until it has finished or its time is up. */
export async function attempt(
  { messages, sessions }: House,
  session: Session,
  task: string,
  { timeoutMs, signal, onTokens }: TrialOptions & { timeoutMs: number },
): Promise<Attempt> {
  const start = performance.now();
  const turns: Turn[] = [];
  /** What the model last failed with, while it has said nothing since. */
  let outage: string | null = null;
  let timedOut: Ending | null = null;
  const timer = setTimeout(() => {
    timedOut = outage
      ? { ending: "error", reason: `The model was still failing when time ran out: ${outage}` }
      : { ending: "timeout", reason: `Timed out after ${timeoutMs / 1000} s.` };
    messages.cancel(session, undefined).catch(() => undefined);
  }, timeoutMs);
  try {
    const position = await messages.send(session, { content: task });
    for await (const batch of messages.follow(session, position, signal)) {
      for (const event of batch) {
        if (isClosing(event)) {
          const ending: Ending =
            event.event === "error" ? (timedOut ?? endingOf(event.value)) : { ending: "finished", reason: null };
          const durationMs = Math.round(performance.now() - start);
          return { ...ending, durationMs, turns, ...spendingOf(event, sessions.find(session.id)) };
        }
        if (event.event === "retry") outage = event.value.message;
        else if (isProgress(event)) outage = null;
        if (event.event !== "turn" || event.value.role === "user") continue;
        turns.push(event.value);
        onTokens?.(tokensOf(event.value) ?? 0);
      }
    }
    throw new Error("The run ended without a closing event.");
  } finally {
    clearTimeout(timer);
  }
}

/** Only a run that finished has a summary. */
function spendingOf(closing: StreamEvent, session: Session): Pick<Attempt, "tokens" | "costUsd"> {
  if (closing.event === "done") {
    const { tokens, costUsd } = closing.value;
    return { tokens: tokens && { input: tokens.in, output: tokens.out }, costUsd };
  }
  const { tokens, costUsd } = session;
  return { tokens: tokensOf({ tokens }) ? tokens : null, costUsd };
}

function isProgress({ event, value }: StreamEvent): boolean {
  return event === "delta" || event === "tool" || (event === "turn" && value.role === "assistant" && !value.partial);
}

function endingOf({ error, message }: Failure): Ending {
  return error === "max_turns"
    ? { ending: "max_turns", reason: "Ran out of turns." }
    : { ending: "error", reason: message };
}
