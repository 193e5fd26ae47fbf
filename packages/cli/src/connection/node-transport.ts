import type * as Http from "node:http";
import { createRequire } from "node:module";
import { pipeline } from "node:stream";
import type { Transport } from "@sumeru/client";

/** An `import` of node:http reads all of its exports, and in newer Nodes one of them loads `fetch`. */
const load: (name: string) => typeof Http = createRequire(import.meta.url);

/** Node's `fetch` takes longer to load than a search takes, and gives up on a reply after five minutes. */
export const nodeTransport: Transport = (url, { body, ...options }) =>
  new Promise((resolve, reject) => {
    const request = load(url.startsWith("https:") ? "node:https" : "node:http").request(url, options, (response) => {
      const header = (name: string): string | null => response.headers[name]?.toString() ?? null;
      resolve({ status: response.statusCode as number, header, body: response });
    });
    request.on("error", reject);
    if (body === undefined || typeof body === "string" || body instanceof Uint8Array) request.end(body);
    else pipeline(Symbol.asyncIterator in body ? body : body.stream(), request, (error) => error && reject(error));
  });
