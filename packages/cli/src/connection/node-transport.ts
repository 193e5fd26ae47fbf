import { addAbortListener } from "node:events";
import type * as Http from "node:http";
import { pipeline } from "node:stream";
import type { Transport } from "@sumeru/client";

/** The build provides `require`. An `import` would read every export, and in newer Nodes one of them loads `fetch`. */
const moduleFor = (url: string): typeof Http =>
  url.startsWith("https:") ? require("node:https") : require("node:http");

/** Node's `fetch` takes longer to load than a search takes, and gives up on a reply after five minutes. */
export const nodeTransport: Transport = (url, { body, signal, ...options }) =>
  new Promise((resolve, reject) => {
    const request = moduleFor(url).request(url, options, (response) => {
      const header = (name: string): string | null => response.headers[name]?.toString() ?? null;
      resolve({ status: response.statusCode as number, header, body: response });
    });
    request.on("error", reject);
    // With the `signal` option, an abort just as a reply ends is an error on a socket that nobody listens to.
    const watch =
      signal &&
      addAbortListener(signal, () => {
        reject(signal.reason);
        request.destroy();
      });
    request.once("close", () => watch?.[Symbol.dispose]());
    if (body === undefined || typeof body === "string" || body instanceof Uint8Array) request.end(body);
    else pipeline(Symbol.asyncIterator in body ? body : body.stream(), request, (error) => error && reject(error));
  });
