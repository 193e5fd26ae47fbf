// An async iteration across threads. An item is made only when it is asked for.
import { on } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { fromWire, toWire } from "./errors.ts";

/** The port's messages, until either end closes it. */
function messages(port: MessagePort): AsyncIterableIterator<unknown[]> {
  const incoming = on(port, "message");
  port.once("close", () => void incoming.return?.());
  return incoming;
}

/** Resolves when the items have ended or failed, or the reader has gone. */
export async function send(port: MessagePort, items: AsyncIterable<unknown>): Promise<void> {
  const requests = messages(port);
  try {
    if ((await requests.next()).done) return;
    for await (const item of items) {
      // A view would take along the whole buffer that it lies in, for the reader's collector to deal with.
      const bytes = item instanceof Uint8Array ? new Uint8Array(item) : undefined;
      port.postMessage({ item: bytes ?? item }, bytes && [bytes.buffer]);
      if ((await requests.next()).done) return;
    }
    port.postMessage({ isEnd: true });
  } catch (error) {
    port.postMessage({ error: toWire(error) });
  }
}

/** Returning from it, even before the first item, lets the writer go. */
export function receive<Item>(port: MessagePort): AsyncIterableIterator<Item> {
  const incoming = messages(port);
  const end = async () => {
    port.close();
    return { done: true, value: undefined } as const;
  };
  return {
    async next() {
      port.postMessage(null);
      const { value: [message] = [{ error: { message: "The other thread has ended." } }] } = await incoming.next();
      if (message.isEnd || message.error) await end();
      if (message.error) throw fromWire(message.error);
      if (message.isEnd) return { done: true, value: undefined };
      return { done: false, value: message.item };
    },
    return: end,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
