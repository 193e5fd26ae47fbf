import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { errorStatus, SumeruError } from "@sumeru/core";
import { Hono } from "hono";
import type { House } from "../house.ts";
import type { Guard } from "./guard.ts";
import { envelope, type HttpContext, type Route } from "./route.ts";

export type App = Hono<{ Bindings: HttpBindings }>;

/** Serves the routes behind the guard, and turns every error into its reply. */
export function createApp(house: House, routes: Route[], guard: Guard): App {
  const app: App = new Hono({ strict: false });
  const routesByPath = new Map<string, Route[]>();
  for (const route of routes) {
    for (const path of route.paths) routesByPath.set(path, [...(routesByPath.get(path) ?? []), route]);
  }

  for (const [path, candidates] of routesByPath) {
    app.all(path.replaceAll(/\{(\w+)\}/g, ":$1"), (http) => {
      const asked = http.req.method === "HEAD" ? "get" : http.req.method.toLowerCase();
      const route = candidates.find(({ method }) => method === asked);
      guard(http.env.incoming, route?.open === true || (route?.open?.(http) ?? false));
      if (route) return route.respond(house, http);
      const allow = candidates.map(({ method }) => method.toUpperCase()).join(", ");
      http.header("Allow", allow);
      throw new SumeruError("method_not_allowed", `${http.req.path} takes ${allow}, not ${http.req.method}.`);
    });
  }
  app.notFound((http) => {
    guard(http.env.incoming, false);
    throw new SumeruError("not_found", `There is no route ${http.req.path}. /openapi.json lists them.`);
  });
  app.onError((error, http) => errorReply(house, error, http));
  return app;
}

function errorReply({ logger }: House, error: Error, http: HttpContext): Response {
  const { incoming, outgoing } = http.env;
  const expected = error instanceof SumeruError;
  if (!expected && !incoming.readableAborted) {
    logger.error({ err: error, method: http.req.method, path: http.req.path }, "request failed");
  }
  if (outgoing.headersSent) return RESPONSE_ALREADY_SENT;
  const { code, message } = expected
    ? error
    : new SumeruError("internal_error", "The server failed. Its log says why.");
  if (code === "unauthorized") http.header("WWW-Authenticate", "Bearer");
  if (code === "overloaded") http.header("Retry-After", "1");
  return envelope(http, "error", { error: code, message }, errorStatus[code]);
}
