import { type Run, SumeruError, type Tokens } from "@sumeru/core";
import type { Connection } from "./connection.ts";
import type { Dialect } from "./dialect.ts";
import { errorOfStop } from "./failure.ts";
import { type Listener, RunListener } from "./listener.ts";
import { answer } from "./permission.ts";
import { tokensOf } from "./usage.ts";

export interface Conversation {
  connection: Connection;
  dialect: Dialect;
  sessionId: string;
  maxTurns: number;
}

export function cancel({ connection, sessionId }: Conversation): void {
  // This fails only if the agent has gone, which ends its work too.
  connection.agent.notify("session/cancel", { sessionId }).catch(() => {});
}

/** Sends one message. `listener` must get what the agent sends until `tokens` settles. */
export function prompt(
  conversation: Conversation,
  text: string,
  run: Run,
): { listener: Listener; tokens: Promise<Tokens | null> } {
  const { connection, dialect, sessionId, maxTurns } = conversation;
  const inner = new RunListener(run, dialect);
  const { responses } = inner;
  const stop = (): void => cancel(conversation);
  const isPastLimit = (): boolean => responses.count > maxTurns;
  const pastLimit = (): SumeruError =>
    new SumeruError(
      "max_turns",
      `${connection.name} had not finished after ${maxTurns} turns. Send a message to go on, or raise maxTurns.`,
    );

  const listener: Listener = {
    update(update) {
      const wasPastLimit = isPastLimit();
      inner.update(update);
      if (isPastLimit() && !wasPastLimit) stop();
    },
    permission: async (...question) => (isPastLimit() ? answer("cancelled", []) : inner.permission(...question)),
  };

  async function finish(): Promise<Tokens | null> {
    run.signal.addEventListener("abort", stop);
    const response = await connection.agent
      .request("session/prompt", { sessionId, prompt: [{ type: "text", text }] })
      .finally(() => {
        run.signal.removeEventListener("abort", stop);
        responses.flush();
      })
      .catch(async (error: unknown) => {
        // The model failed on the next response, so this one is whole.
        if (responses.isComplete && !isPastLimit() && !run.signal.aborted) run.emit({ type: "turn-end" });
        if (dialect.stuckAfterError) await Promise.all([connection.close(), connection.ended]);
        throw isPastLimit() ? pastLimit() : error;
      });
    if (isPastLimit()) throw pastLimit();
    const error = errorOfStop(response?.stopReason, connection.name);
    if (inner.wasRefused && (!error || error.code === "cancelled")) {
      throw new SumeruError("cancelled", `${connection.name} stopped at a denied permission. Send a message to go on.`);
    }
    if (error) throw error;
    const tokens = tokensOf(response);
    if (responses.count > 1) return dialect.countsLastResponse ? null : tokens;
    run.emit({ type: "turn-end", tokens });
    return tokens;
  }

  return { listener, tokens: finish() };
}
