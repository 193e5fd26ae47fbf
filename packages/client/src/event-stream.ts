import type { StreamEvent } from "@sumeru/core";
import { createParser } from "eventsource-parser";
import type { CallOptions, Connection, Method } from "./connection.ts";
import { ConnectionError } from "./errors.ts";

export interface StreamRequest extends CallOptions {
  method: Method;
  path: string;
}

/**
 * One connection's events, in the batches that they arrive in. The first batch is empty, and says that the house
 * has answered. After a 204 there is none.
 */
export async function* eventBatches(
  connection: Connection,
  { method, path, signal, headers, ...options }: StreamRequest,
  silenceMs: number,
): AsyncGenerator<StreamEvent[]> {
  signal?.throwIfAborted();
  const socket = new AbortController();
  const abort = (): void => socket.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  let { url } = connection;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  const watch = (): void => {
    watchdog = setTimeout(() => {
      socket.abort(new ConnectionError(url, { cause: new Error(`it was silent for ${silenceMs} ms`) }));
    }, silenceMs);
  };

  try {
    watch();
    const request = { ...options, headers: { accept: "text/event-stream", ...headers }, signal: socket.signal };
    const reply = await connection.open(method, path, request);
    ({ url } = reply);
    if (reply.status === 204) return;
    if (!reply.header("content-type")?.startsWith("text/event-stream")) throw new ConnectionError(url, reply);

    const batch: StreamEvent[] = [];
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent({ event, id, data }) {
        const { type: _, ...rest } = JSON.parse(data);
        batch.push(id ? { event, id: Number(id), ...rest } : { event, ...rest });
      },
    });
    // The watchdog rests while the caller has a batch, because a slow caller is no silence.
    clearTimeout(watchdog);
    yield [];
    watch();
    for await (const chunk of reply.body) {
      clearTimeout(watchdog);
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (batch.length > 0) yield batch.splice(0);
      watch();
    }
  } catch (error) {
    if (error instanceof ConnectionError) connection.leave(error.url);
    throw error;
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", abort);
    socket.abort();
  }
}
