import { eventTypes, type StreamEvent } from "@sumeru/core";
import type { Follower } from "../session/follow.ts";
import { type Exchange, type Sent, sent } from "./exchange.ts";

/** uwf gives up after 45 s without an event. */
const heartbeatMs = 15_000;
/** How long the head and a run's opening wait to share a packet with the agent's first words. */
const headWaitMs = 10;

/** Aborts when the caller has gone. */
export function callerGone({ response }: Exchange): AbortSignal {
  const gone = new AbortController();
  if (response.destroyed) gone.abort();
  response.on("close", () => response.writableEnded || gone.abort());
  return gone.signal;
}

/** Sends batches as server-sent events, and asks for the next only when the socket has taken the last. */
export async function sendEvents(
  { request, response }: Exchange,
  follow: () => Follower,
  shown: (event: StreamEvent) => boolean = () => true,
): Promise<Sent> {
  response.setHeader("Content-Type", "text/event-stream; charset=utf-8");
  response.setHeader("Cache-Control", "no-store, no-transform");
  // nginx buffers a reply unless it is told not to.
  response.setHeader("X-Accel-Buffering", "no");
  if (request.method === "HEAD" || response.destroyed) {
    response.writeHead(200).end();
    return sent;
  }
  const batches = follow();
  const openedAt = Date.now();
  let text = "";
  function send(): boolean {
    const hasRoom = response.write(inOneLine(text));
    text = "";
    return hasRoom;
  }
  function beat(): void {
    if (response.writableNeedDrain) return;
    response.write(frame({ event: "heartbeat", value: { elapsed: Date.now() - openedAt } }));
  }
  let timer = setTimeout(() => {
    if (!response.headersSent) send();
    timer = setInterval(beat, heartbeatMs);
  }, headWaitMs);
  let goOn: (() => void) | undefined;
  response.on("close", () => {
    batches.stop();
    goOn?.();
  });
  try {
    for await (const batch of batches) {
      let isDue = response.headersSent;
      for (const event of batch) {
        if (!shown(event)) continue;
        text += frame(event);
        isDue ||= event.event !== "run";
      }
      if (!isDue || batches.ended || send()) continue;
      await new Promise<void>((resolve) => {
        goOn = resolve;
        response.once("drain", resolve);
      });
    }
    response.end(inOneLine(text));
  } catch (error) {
    response.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return sent;
}

/** Python's splitlines and Node's readline would end the line at these three, which JSON leaves as they are. */
const lineEnds = /[\u0085\u2028\u2029]/g;
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

const inOneLine = (text: string): string => text.replace(lineEnds, escaped);

function frame({ event, id, runId, at, value }: StreamEvent & { at?: string }): string {
  const data = JSON.stringify({ type: eventTypes[event], runId, at, value });
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${data}\n\n`;
}
