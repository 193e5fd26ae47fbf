import { type Run, SumeruError, type Tokens } from "@sumeru/core";
import type { Connection } from "./connection.ts";
import type { Dialect } from "./dialect.ts";
import { errorOfStop } from "./failure.ts";
import type { RunListener } from "./listener.ts";
import { tokensOf } from "./usage.ts";

export interface Conversation {
  connection: Connection;
  dialect: Dialect;
  sessionId: string;
}

export function cancel({ connection, sessionId }: Conversation): void {
  // This fails only if the agent has gone, which ends its work too.
  connection.agent.notify("session/cancel", { sessionId }).catch(() => {});
}

/** Sends one message, and gives the run's tokens if the agent finished its answer. */
export async function prompt(conversation: Conversation, text: string, listener: RunListener): Promise<Tokens | null> {
  const { connection, dialect, sessionId } = conversation;
  const { run, responses } = listener;
  const answered = connection.prompts.send({ sessionId, prompt: [{ type: "text", text }] });
  let isStopped = false;
  const unwatch = onAbort(run, () => {
    isStopped = true;
    cancel(conversation);
  });
  const [outcome] = await Promise.allSettled([answered]);
  unwatch();
  responses.flush();
  if (outcome.status === "rejected") {
    // It was the next response that failed.
    if (responses.isComplete && !isStopped) run.emit({ type: "turn-end" });
    if (dialect.stuckAfterError) await Promise.all([connection.close(), connection.ended]);
    throw outcome.reason;
  }
  if (isStopped) throw run.signal.reason;
  const response = outcome.value;
  const error = errorOfStop(response?.stopReason, connection.name);
  if (listener.wasRefused && (!error || error.code === "cancelled")) {
    throw new SumeruError("cancelled", `${connection.name} stopped at a denied permission. Send a message to go on.`);
  }
  if (error) throw error;
  const tokens = tokensOf(response);
  if (responses.count > 1) return dialect.countsLastResponse ? null : tokens;
  run.emit({ type: "turn-end", tokens });
  return tokens;
}

function onAbort(run: Run, listener: () => void): () => void {
  if (run.onAbort) return run.onAbort(listener);
  if (run.signal.aborted) listener();
  run.signal.addEventListener("abort", listener);
  return () => run.signal.removeEventListener("abort", listener);
}
