import type { Launch } from "@sumeru/core";
import OpenAI from "openai";
import { proxyFor } from "./proxy.ts";
import { transport } from "./transport.ts";

class Client extends OpenAI {
  /** The library shows only an `error` field, and many servers put their reason elsewhere. */
  protected override makeStatusError(
    status: number,
    body: { error?: unknown } | undefined,
    text: string | undefined,
    headers: Headers,
  ) {
    return super.makeStatusError(status, { error: body?.error ?? body }, text, headers);
  }
}

/** A client that knows only what it is given here, although the library also reads this process's OPENAI_* variables. */
export function clientFor(baseUrl: string, key: string | undefined, env: Launch["env"], signal: AbortSignal): OpenAI {
  const url = new URL(baseUrl);
  const headers = {
    "content-type": "application/json",
    "user-agent": "sumeru",
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return new Client({
    // Providers' pages often show the whole address of the route.
    baseURL: url.origin + url.pathname.replace(/\/chat\/completions\/?$/, ""),
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: "set by the headers above",
    logLevel: "off",
    // Its own retries could be neither cancelled nor shown.
    maxRetries: 0,
    // Its headers are all replaced, since no option turns OPENAI_CUSTOM_HEADERS off.
    fetch: transport({ headers, agent: proxyFor(url, env), signal }),
  });
}
