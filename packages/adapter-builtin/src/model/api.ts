import { addAbortListener } from "node:events";
import { request as http, type IncomingMessage, type RequestOptions } from "node:http";
import { request as https } from "node:https";
import { json, text } from "node:stream/consumers";
import type { Launch } from "@sumeru/core";
import { createParser } from "eventsource-parser";
import type { Config } from "../config.ts";
import { keyOf } from "../key.ts";
import { Refusal } from "./failure.ts";
import { proxyFor } from "./proxy.ts";
import type { Chunk } from "./wire.ts";

/** A model on a CPU can take minutes over a long prompt. */
const silenceLimitMs = 10 * 60_000;

/**
 * A model's API. It is on node:http because `fetch` costs the server tens of MiB, in its WebAssembly parser and its
 * web streams, and gives up after five minutes of silence. Redirects are not followed.
 */
export class Api {
  readonly key: string | undefined;
  readonly base: URL;
  readonly #options: RequestOptions;

  constructor(
    config: Config,
    env: Launch["env"],
    private readonly signal: AbortSignal,
  ) {
    this.key = keyOf(config, env);
    this.base = new URL(config.baseUrl);
    // Providers' pages often show the whole address of the route.
    this.base.pathname = this.base.pathname.replace(/(\/chat\/completions)?\/?$/, "/");
    const headers = {
      "content-type": "application/json",
      "user-agent": "sumeru",
      ...(this.key && { authorization: `Bearer ${this.key}` }),
    };
    this.#options = { headers, agent: proxyFor(this.base, env), timeout: silenceLimitMs };
  }

  /** A POST if there is a body. It throws a `Refusal` unless the status is a success. */
  async request(route: string, body?: object): Promise<IncomingMessage> {
    const response = await this.#send(new URL(route + this.base.search, this.base), JSON.stringify(body));
    const { statusCode = 0, headers } = response;
    if (statusCode < 300) return response;
    throw new Refusal(await text(bounded(response)), statusCode, headers["retry-after"]);
  }

  async json<Reply>(route: string, body?: object): Promise<Reply> {
    return Object(await json(bounded(await this.request(route, body))));
  }

  #send(url: URL, body: string | undefined): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const send = url.protocol === "https:" ? https : http;
      const request = send(url, { ...this.#options, method: body ? "POST" : "GET" });
      // llama.cpp closes a connection after a stream, and only the next request on it finds that out.
      let mayBeStale = true;
      request.on("response", (response) => {
        mayBeStale = false;
        resolve(response);
      });
      request.on("error", (error: NodeJS.ErrnoException) => {
        const wasStale = mayBeStale && request.reusedSocket && /^(ECONNRESET|EPIPE)$/.test(error.code ?? "");
        mayBeStale = false;
        if (wasStale && !this.signal.aborted) resolve(this.#send(url, body));
        else reject(error);
      });
      // With the `signal` option, an abort just as a response ends is an error on a socket that nobody listens to.
      const watch = addAbortListener(this.signal, () => request.destroy());
      request.once("close", () => watch[Symbol.dispose]());
      request.on("timeout", () => request.destroy(new Error("it was silent for ten minutes")));
      request.end(body);
    });
  }
}

/** A line is held until it ends, and a tool call's arguments gather until the response does. */
async function* bounded(response: IncomingMessage): AsyncGenerator<string> {
  let [total, line] = [0, 0];
  for await (const piece of response.setEncoding("utf8")) {
    total += piece.length;
    line = piece.includes("\n") ? 0 : line + piece.length;
    if (total > 128 * 2 ** 20) throw new Error("it sent more than 128 MiB in one response");
    if (line > 8 * 2 ** 20) throw new Error("it sent a line of more than 8 MiB");
    yield piece;
  }
}

/** The chunks of a streamed response, in one list for each read. */
export async function* chunksOf(response: IncomingMessage): AsyncGenerator<Chunk[]> {
  const chunks: Chunk[] = [];
  const parser = createParser({
    onEvent: ({ data }) => void (data && !data.startsWith("[DONE]") && chunks.push(JSON.parse(data))),
  });
  for await (const piece of bounded(response)) {
    parser.feed(piece);
    yield chunks.splice(0);
  }
  // Some servers leave out the last blank line.
  parser.feed("\n\n");
  yield chunks;
}
