import { once } from "node:events";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { eventTypes, type StreamEvent } from "@sumeru/core";
import type { HttpContext } from "./route.ts";

/** uwf gives up after 45 s without an event. */
const heartbeatMs = 15_000;

/** Aborts when the caller has gone. */
export function callerGone({ env: { outgoing } }: HttpContext): AbortSignal {
  const gone = new AbortController();
  if (outgoing.destroyed) gone.abort();
  outgoing.on("close", () => outgoing.writableEnded || gone.abort());
  return gone.signal;
}

/** Sends batches as server-sent events, and asks for the next only when the socket has taken the last. */
export async function sendEvents(
  http: HttpContext,
  batches: (signal: AbortSignal) => AsyncIterable<StreamEvent[]>,
  shown: (event: StreamEvent) => boolean = () => true,
): Promise<Response> {
  const { outgoing } = http.env;
  const signal = callerGone(http);
  outgoing.writeHead(200, {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store, no-transform",
    // nginx buffers a reply unless it is told not to.
    "X-Accel-Buffering": "no",
  });
  if (http.req.method === "HEAD") {
    outgoing.end();
    return RESPONSE_ALREADY_SENT;
  }
  // The head goes out at once, and in one packet with the events that are already there.
  outgoing.cork();
  outgoing.flushHeaders();
  process.nextTick(() => outgoing.uncork());
  const openedAt = Date.now();
  const heartbeat = setInterval(() => {
    if (!outgoing.writableNeedDrain)
      outgoing.write(frame({ event: "heartbeat", value: { elapsed: Date.now() - openedAt } }));
  }, heartbeatMs);
  try {
    for await (const batch of batches(signal)) {
      if (!outgoing.write(batch.filter(shown).map(frame).join(""))) await once(outgoing, "drain", { signal });
    }
    outgoing.end();
  } catch (error) {
    outgoing.destroy();
    if (!signal.aborted) throw error;
  } finally {
    clearInterval(heartbeat);
  }
  return RESPONSE_ALREADY_SENT;
}

/** Python's splitlines and Node's readline would end the line at these three, which JSON leaves as they are. */
const lineEnds = /[\u0085\u2028\u2029]/g;
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function frame({ event, id, runId, at, value }: StreamEvent & { at?: string }): string {
  const data = JSON.stringify({ type: eventTypes[event], runId, at, value }).replaceAll(lineEnds, escaped);
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${data}\n\n`;
}
