import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { maxHeadBytes, messageOf, SetupError } from "@sumeru/core";
import { refuseUnreadable } from "./unreadable.ts";

/** How long a reader may take over its last events when the server stops. */
const lastReadMs = 2000;

interface Listener {
  url: string;
  /** Lets the replies under way finish, briefly, and then drops every connection. */
  close(): Promise<void>;
}

/** Requests wait for `ready`, so that the port can be claimed before anything is changed or started. */
export async function listen(host: string, port: number, ready: () => Promise<RequestListener>): Promise<Listener> {
  // No limit on a request's time, since a large bundle may take long to arrive.
  const timeouts = { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 };
  const server = createServer({ ...timeouts, maxHeaderSize: maxHeadBytes }).on("clientError", refuseUnreadable);
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const busy = `Port ${port} on ${host} is in use. Stop what listens there, or choose another with -p.`;
    throw new SetupError(
      error.code === "EADDRINUSE" ? busy : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
    );
  });

  let handle: RequestListener = (request, response) => {
    handler.then(() => handle(request, response)).catch(() => response.destroy());
  };
  const handler = ready().then((app) => {
    handle = app;
  });
  // A count, since a Set's old tables would keep finished replies alive until the next full collection.
  let open = 0;
  let onLastReply: (() => void) | undefined;
  const onReply = (): void => void (--open === 0 && onLastReply?.());
  server.on("request", (request, response) => {
    open++;
    response.on("close", onReply);
    response.setHeader("X-Content-Type-Options", "nosniff");
    handle(request, response);
  });
  await handler.catch((error: unknown) => {
    server.close();
    throw error;
  });
  const { port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${bound}`,
    async close() {
      server.close();
      const replied = new Promise<void>((resolve) => (onLastReply = resolve));
      if (open > 0) await Promise.race([replied, delay(lastReadMs, undefined, { ref: false })]);
      server.closeAllConnections();
    },
  };
}
