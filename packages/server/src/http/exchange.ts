import type { IncomingMessage, ServerResponse } from "node:http";
import type { Reply, ReplyName } from "@sumeru/core";

/** A request, and the reply to it. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** The decoded parts of the path, by their names in the route. */
  params: Record<string, string | undefined>;
  /** The URL after its `?`, as it was sent. */
  search: string;
}

/** What a route returns when it has written its reply itself. */
export const sent = { isSent: true } as const;
export type Sent = typeof sent;

/** Of a name that is given twice, the first counts. */
export const queryOf = ({ search }: Exchange): Record<string, string> =>
  Object.fromEntries([...new URLSearchParams(search)].reverse());

export const pathOf = ({ url = "" }: IncomingMessage): string => url.replace(/^https?:\/\/[^/]*|[?#].*/g, "");

export function reply(
  { response }: Pick<Exchange, "response">,
  status: number,
  headers: Record<string, string> = {},
  body?: string | Uint8Array,
): Sent {
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  // Node leaves it out for HEAD and HTTP/1.0.
  if (body !== undefined) response.setHeader("Content-Length", Buffer.byteLength(body));
  response.end(body);
  return sent;
}

export function envelope<Name extends ReplyName>(
  http: Pick<Exchange, "response">,
  name: Name,
  value: Reply<Name>,
  status = 200,
): Sent {
  const json = JSON.stringify({ type: `@sumeru/${name}`, value });
  return reply(http, status, { "Content-Type": "application/json; charset=utf-8" }, json);
}
