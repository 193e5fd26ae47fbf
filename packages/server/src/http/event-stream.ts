import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { eventTypes, type StreamEvent } from "@sumeru/core";
import type { Follower } from "../session/follow.ts";
import type { HttpContext } from "./route.ts";

/** uwf gives up after 45 s without an event. */
const heartbeatMs = 15_000;
/** How long the head and a run's opening wait to share a packet with the agent's first words. */
const headWaitMs = 10;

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
  follow: () => Follower,
  shown: (event: StreamEvent) => boolean = () => true,
): Promise<Response> {
  const { outgoing } = http.env;
  outgoing.writeHead(200, {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store, no-transform",
    // nginx buffers a reply unless it is told not to.
    "X-Accel-Buffering": "no",
  });
  if (http.req.method === "HEAD" || outgoing.destroyed) {
    outgoing.end();
    return RESPONSE_ALREADY_SENT;
  }
  const batches = follow();
  outgoing.cork();
  outgoing.flushHeaders();
  let head: NodeJS.Timeout | undefined = setTimeout(release, headWaitMs);
  function release(): void {
    if (head && !outgoing.writableEnded) outgoing.uncork();
    clearTimeout(head);
    head = undefined;
  }
  const openedAt = Date.now();
  const heartbeat = setInterval(() => {
    if (!outgoing.writableNeedDrain)
      outgoing.write(frame({ event: "heartbeat", value: { elapsed: Date.now() - openedAt } }));
  }, heartbeatMs);
  let goOn: (() => void) | undefined;
  outgoing.on("drain", () => goOn?.());
  outgoing.on("close", () => {
    batches.stop();
    goOn?.();
  });
  try {
    for await (const batch of batches) {
      let text = "";
      let saysSomething = false;
      for (const event of batch) {
        if (!shown(event)) continue;
        text += frame(event);
        saysSomething ||= event.event !== "run";
      }
      // Not at once, since the stream's end may follow in this tick.
      if (head && saysSomething) process.nextTick(release);
      if (!outgoing.write(text)) await new Promise<void>((resolve) => (goOn = resolve));
    }
    outgoing.end();
  } catch (error) {
    outgoing.destroy();
    throw error;
  } finally {
    clearTimeout(head);
    clearInterval(heartbeat);
  }
  return RESPONSE_ALREADY_SENT;
}

/** Python's splitlines and Node's readline would end the line at these three, which JSON leaves as they are. */
const lineEnds = /[\u0085\u2028\u2029]/g;
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function frame({ event, id, runId, at, value }: StreamEvent & { at?: string }): string {
  let data = JSON.stringify({ type: eventTypes[event], runId, at, value });
  if (data.search(lineEnds) >= 0) data = data.replaceAll(lineEnds, escaped);
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${data}\n\n`;
}
