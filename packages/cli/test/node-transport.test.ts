import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { nodeTransport } from "../src/connection/node-transport.ts";

// Vitest fails on the uncaught error that would end a command.
test("an abort just as a reply ends does no harm", async () => {
  const server = createServer((_, response) => response.end("all")).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const stop = new AbortController();
  const call = () =>
    nodeTransport(`http://127.0.0.1:${server.address().port}`, { method: "GET", headers: {}, signal: stop.signal });
  for await (const _ of (await call()).body) stop.abort();
  await expect(call()).rejects.toMatchObject({ name: "AbortError" });
});
