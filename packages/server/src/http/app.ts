import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { errorStatus, maxHeadBytes, SumeruError } from "@sumeru/core";
import createRouter from "find-my-way";
import type { House } from "../house.ts";
import { type Exchange, envelope, pathOf } from "./exchange.ts";
import type { Guard } from "./guard.ts";
import type { Route } from "./route.ts";

/** How long a caller may go on sending a body that has been answered. To close at once could lose the reply. */
const drainMs = 500;

/** Serves the routes behind the guard, and turns every error into its reply. */
export function createApp(house: House, routes: Route[], guard: Guard): RequestListener {
  const find = routeFinder(routes);

  function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const found = find(request.url ?? "");
    if (!found) {
      guard(request, false);
      throw new SumeruError("not_found", `There is no route ${pathOf(request)}. /openapi.json lists them.`);
    }
    const http: Exchange = { request, response, params: found.params, search: found.search };
    const asked = request.method === "HEAD" ? "get" : request.method?.toLowerCase();
    const route = found.routes.find(({ method }) => method === asked);
    guard(request, route?.open === true || (route?.open?.(http) ?? false));
    if (route) return route.respond(house, http);
    const allow = found.routes.map(({ method }) => method.toUpperCase()).join(", ");
    response.setHeader("Allow", allow);
    throw new SumeruError("method_not_allowed", `${pathOf(request)} takes ${allow}, not ${request.method}.`);
  }

  return async (request, response) => {
    response.on("finish", dropUnreadBody);
    try {
      await respond(request, response);
    } catch (error) {
      replyWithError(house, error, response);
    }
  };
}

type Found = Pick<Exchange, "params" | "search"> & { routes: Route[] };

/** Finds all of a URL's routes, whatever their methods, so that a wrong method can be told from a wrong path. */
function routeFinder(routes: Route[]): (url: string) => Found | null {
  const router = createRouter({ ignoreTrailingSlash: true, maxParamLength: maxHeadBytes, querystringParser: String });
  for (const path of new Set(routes.flatMap(({ paths }) => paths))) {
    const served = routes.filter(({ paths }) => paths.includes(path));
    router.get(path.replaceAll(/\{(\w+)\}/g, ":$1"), () => {}, served);
  }
  return (url) => {
    const found = router.find("GET", url);
    return found && { routes: found.store, params: found.params, search: String(found.searchParams) };
  };
}

function dropUnreadBody(this: ServerResponse): void {
  const request = this.req;
  if (request.readableEnded) return;
  // Without a listener it would not flow once a route's iterator has let go of it.
  request.on("data", () => {}).resume();
  if (!request.complete) setTimeout(() => request.complete || request.socket.destroy(), drainMs).unref();
}

function replyWithError({ logger }: House, error: unknown, response: ServerResponse): void {
  const { req: request } = response;
  const expected = error instanceof SumeruError;
  if (!expected && !request.readableAborted) {
    logger.error({ err: error, method: request.method, path: pathOf(request) }, "request failed");
  }
  if (response.headersSent || response.destroyed) return;
  const { code, message } = expected
    ? error
    : new SumeruError("internal_error", "The server failed. Its log says why.");
  if (code === "unauthorized") response.setHeader("WWW-Authenticate", "Bearer");
  if (code === "overloaded") response.setHeader("Retry-After", "1");
  envelope({ response }, "error", { error: code, message }, errorStatus[code]);
}
