import { request as http, type IncomingMessage, type RequestOptions } from "node:http";
import { request as https } from "node:https";
import { json, text } from "node:stream/consumers";
import type { ClientOptions } from "openai";

/** A model on a CPU can take minutes over a long prompt. */
const silenceLimitMs = 10 * 60_000;

/**
 * As much of `fetch` as the client library needs, on node:http. Node's own costs the server tens of MiB, in its
 * WebAssembly parser and its web streams, and gives up after five minutes of silence. Redirects are not followed.
 */
export function transport(options: Pick<RequestOptions, "headers" | "agent" | "signal">): ClientOptions["fetch"] {
  return (url, { method, body } = {}) =>
    new Promise((resolve, reject) => {
      const send = String(url).startsWith("https:") ? https : http;
      const request = send(String(url), { ...options, method, timeout: silenceLimitMs });
      request.on("error", reject).on("timeout", () => request.destroy(new Error("it was silent for ten minutes")));
      request.on("response", (incoming) => resolve(responseOf(incoming)));
      request.end(body ?? undefined);
    });
}

function responseOf(body: IncomingMessage): Response {
  const { statusCode: status = 0 } = body;
  const headers = new Map(Object.entries(body.headers));
  const ok = status >= 200 && status < 300;
  return { ok, status, headers, body, text: () => text(body), json: () => json(body) } as unknown as Response;
}
