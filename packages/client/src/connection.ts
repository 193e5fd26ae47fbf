import { type Failure, SumeruError } from "@sumeru/core";
import { ConnectionError, isUnsent } from "./errors.ts";
import {
  failingAs,
  fetchTransport,
  type HttpReply,
  type HttpRequest,
  type Transport,
  textOf,
  type Upload,
} from "./transport.ts";

export interface ConnectionOptions {
  /** The house, with its path prefix if it has one. Of a list, the next is tried when one does not answer. */
  url?: string | string[];
  token?: string;
  transport?: Transport;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface CallOptions extends Abortable {
  /** Values that are undefined or null are left out. */
  query?: Record<string, string | number | boolean | null | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  upload?: Upload;
}

export type Method = "GET" | "POST" | "DELETE";

export const defaultUrl = "http://127.0.0.1:7900";

/** Requests to a house. Every failure is a `SumeruError`, a `ConnectionError` or the signal's reason. */
export class Connection {
  readonly #urls: string[];
  readonly #authorization: Record<string, string>;
  readonly #transport: Transport;
  #current = 0;

  constructor({ url = defaultUrl, token, transport = fetchTransport }: ConnectionOptions) {
    this.#urls = [url].flat().map((base) => base.replace(/\/+$/, ""));
    if (this.#urls.length === 0) throw new TypeError("The list of URLs is empty.");
    if (token && !/^[!-~]+$/.test(token.trim())) {
      throw new SumeruError("unauthorized", "That token is wrong. A token is ASCII characters, without spaces.");
    }
    this.#authorization = token ? { authorization: `Bearer ${token.trim()}` } : {};
    this.#transport = transport;
  }

  /** The URL that the next request goes to. */
  get url(): string {
    return this.#urls[this.#current] as string;
  }

  /** Goes on to the next URL, unless another request has already left this one. */
  leave(url: string): void {
    if (url === this.url) this.#current = (this.#current + 1) % this.#urls.length;
  }

  /** Resolves to the value in the reply's envelope, or to undefined after a 204. */
  async call<Value>(method: Method, path: string, options: CallOptions = {}): Promise<Value> {
    const reply = await this.open(method, path, options);
    return (await unwrap(reply)) as Value;
  }

  /** Resolves when a successful reply begins. */
  async open(method: Method, path: string, options: CallOptions = {}): Promise<HttpReply & { url: string }> {
    const { query = {}, headers, json, upload, signal } = options;
    const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`])).toString();
    const request: HttpRequest = {
      method,
      headers: {
        ...this.#authorization,
        ...(json !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: json === undefined ? upload : JSON.stringify(json),
      signal,
    };
    // A read gets one more try, since a kept-alive socket may have died with the last server.
    for (let tries = this.#urls.length + (method === "GET" ? 1 : 0); ; ) {
      const { url } = this;
      try {
        return await this.#attempt(url, search ? `${path}?${search}` : path, request);
      } catch (error) {
        if (!((error instanceof ConnectionError && error.transient) || isUnsent(error))) throw error;
        this.leave(url);
        const repeatable = method === "GET" || (isUnsent(error) && !(upload && Symbol.asyncIterator in upload));
        if (!repeatable || --tries === 0) throw error;
      }
    }
  }

  async #attempt(url: string, path: string, request: HttpRequest): Promise<HttpReply & { url: string }> {
    const fail = (cause: unknown): never => {
      request.signal?.throwIfAborted();
      throw new ConnectionError(url, { cause });
    };
    const { status, header, body } = await this.#transport(url + path, request).catch(fail);
    const reply = { url, status, header, body: failingAs(fail, body) };
    if (status >= 200 && status < 300) return reply;
    const { error, message } = (await unwrap(reply)) as Failure;
    throw new SumeruError(error, message);
  }
}

async function unwrap({ url, status, body }: HttpReply & { url: string }): Promise<unknown> {
  const text = await textOf(body);
  if (status === 204) return undefined;
  const envelope = parsed(text);
  if (envelope?.type === undefined || !("value" in envelope)) throw new ConnectionError(url, { status });
  return envelope.value;
}

function parsed(text: string): { type?: string; value?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
