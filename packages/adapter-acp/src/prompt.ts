import { SumeruError, type Tokens } from "@sumeru/core";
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
  const stop = (): void => cancel(conversation);
  run.signal.addEventListener("abort", stop);
  const response = await connection.agent
    .request("session/prompt", { sessionId, prompt: [{ type: "text", text }] })
    .finally(() => {
      run.signal.removeEventListener("abort", stop);
      responses.flush();
    })
    .catch(async (error: unknown) => {
      // It was the next response that failed.
      if (responses.isComplete && !run.signal.aborted) run.emit({ type: "turn-end" });
      if (dialect.stuckAfterError) await Promise.all([connection.close(), connection.ended]);
      throw error;
    });
  run.signal.throwIfAborted();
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
