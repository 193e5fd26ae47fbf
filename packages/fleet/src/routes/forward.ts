import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import { finished } from "node:stream";
import { nodeNameSchema, SumeruError } from "@sumeru/core";
import { callerGone, type Exchange, pathOf, type Route } from "@sumeru/server";
import { callNode } from "../calls/call.ts";
import type { Fleet } from "../fleet.ts";

/** Not the token or cookies, which are this node's alone. */
const requestHeaders = /^(accept|content-(type|length)|transfer-encoding|last-event-id|idempotency-key|if-none-match)$/;
const replyHeaders =
  /^(content-(type|length|disposition)|cache-control|etag|allow|retry-after|x-accel-buffering|x-sumeru-.*)$/;

/** A route of another node's, at `/nodes/NAME` on this one. */
export function forwarded(route: Route, fleet: Fleet): Route {
  return {
    ...route,
    paths: route.paths.map((path) => `/nodes/{node}${path}`.replace(/\/$/, "")),
    summary: `On a node: ${route.summary}`,
    open: undefined,
    respond: (_, http) => forward(fleet, http),
  };
}

async function forward(fleet: Fleet, http: Exchange): Promise<void> {
  const { request: incoming, response, params, search } = http;
  const { data: node, error } = nodeNameSchema.safeParse(params.node);
  if (error) throw new SumeruError("invalid_request", `${error.issues[0]?.message}.`);
  const path = pathOf(incoming).replace(/^\/[^/]+\/[^/]+\/?/, "/") + (search && `?${search}`);
  const headers = pick(incoming.headers, requestHeaders);
  // A browser would be sent to a console that the node does not share.
  if (incoming.headers.accept?.startsWith("text/html")) delete headers.accept;

  const call = { method: incoming.method, path, headers, signal: callerGone(http) };
  const reply = await callNode(fleet, node, call, (request) => incoming.pipe(request));
  // What another node sends must never run as a page of this one.
  response.writeHead(reply.statusCode as number, {
    ...pick(reply.headers, replyHeaders),
    "content-security-policy": "sandbox",
  });
  // The headers go with the first data, if that is here already.
  setImmediate(() => reply.readableDidRead || response.writableEnded || response.flushHeaders());
  // A reply that breaks off cuts the caller's connection, which is how the caller learns of it.
  finished(reply, (fault) => fault && response.destroy());
  reply.pipe(response);
  // The rest of a refused upload.
  response.once("finish", () => incoming.unpipe().resume());
}

const pick = (headers: IncomingHttpHeaders, names: RegExp): OutgoingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => names.test(name)));
