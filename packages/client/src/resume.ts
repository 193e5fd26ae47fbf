import { type StreamEvent, SumeruError } from "@sumeru/core";
import type { Abortable, Connection } from "./connection.ts";
import { ConnectionError, isUnsent } from "./errors.ts";
import { eventBatches, type StreamRequest } from "./event-stream.ts";
import { Position } from "./position.ts";

const firstPauseMs = 50;
const longestPauseMs = 2000;

export interface ResumeOptions {
  /** A connection that says nothing for this long is taken for dead. The house speaks every 15 s. Default 45 s. */
  silenceMs?: number;
  /** How long to keep trying after a connection is lost. Default 5 minutes. */
  reconnectMs?: number;
  /** Called with the cause when the connection is lost, and with null when it is back. */
  onConnection?(lost: Error | null): void;
}

export interface StreamOptions extends ResumeOptions, Abortable {}

export interface StreamPlan {
  after?: number;
  request(lastEventId: number | undefined): StreamRequest;
  isLast?(event: StreamEvent): boolean;
  /** Asked when a stream ends without an event, before any has come. */
  isOver?(): Promise<boolean>;
}

/** Each event once and in order, over as many connections as that takes. */
export async function* resuming(
  connection: Connection,
  plan: StreamPlan,
  { signal, silenceMs = 45_000, reconnectMs = 300_000, onConnection }: StreamOptions,
): AsyncGenerator<StreamEvent, void> {
  const position = new Position(plan.after);
  let outage: { since: number; pauseMs: number } | undefined;
  let reported = false;

  for (let first = true; ; first = false) {
    let failure: Error | undefined;
    let answeredAt: number | undefined;
    try {
      const request = { ...plan.request(position.lastEventId), signal };
      for await (const batch of eventBatches(connection, request, silenceMs)) {
        answeredAt ??= Date.now();
        if (reported) onConnection?.(null);
        reported = false;
        for (const event of batch.flatMap((received) => position.advance(received))) {
          signal?.throwIfAborted();
          outage = undefined;
          yield event;
          if (plan.isLast?.(event)) return;
        }
      }
      if (!answeredAt || (position.lastEventId === plan.after && (await plan.isOver?.()))) return;
    } catch (error) {
      // With no house there at the start, the caller hears so at once.
      if (!isTransient(error) || (first && isUnsent(error))) throw error;
      failure = error;
      if (!reported) onConnection?.(error);
      reported = true;
    }
    // An outage is over once there is news, or a connection has held for a while without any.
    if (answeredAt && Date.now() - answeredAt > longestPauseMs) outage = undefined;
    outage ??= { since: Date.now(), pauseMs: 0 };
    if (Date.now() - outage.since >= reconnectMs) {
      throw failure ?? new ConnectionError(connection.url, { cause: new Error("its stream keeps ending early") });
    }
    await pause(outage.pauseMs, signal);
    outage.pauseMs = Math.min(longestPauseMs, outage.pauseMs * 2 || firstPauseMs);
  }
}

function isTransient(error: unknown): error is Error {
  if (error instanceof ConnectionError) return error.transient;
  return error instanceof SumeruError && ["interrupted", "node_unavailable"].includes(error.code);
}

/** An abort ends it early, and the next attempt throws the reason. */
function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}
