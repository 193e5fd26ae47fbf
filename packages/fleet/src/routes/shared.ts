import { SumeruError } from "@sumeru/core";
import { houseRoutes, queryOf, type Route } from "@sumeru/server";

/** All of the house's API that another node may call. A new route is private until it is listed here. */
const shared = [
  "get /",
  "get /health",
  "get /gateways",
  "get /gateways/{name}",
  "get /gateways/{name}/sessions",
  "post /gateways/{name}/sessions",
  "get /sessions",
  "get /sessions/{id}",
  "delete /sessions/{id}",
  "get /sessions/{id}/messages",
  "post /sessions/{id}/messages",
  "get /sessions/{id}/events",
  "get /sessions/{id}/log",
  "post /sessions/{id}/cancel",
  "post /sessions/{id}/permissions/{requestId}",
  "post /sessions/{id}/fork",
  "post /sessions/{id}/export",
  "post /import",
  "get /ocas/{hash}",
  "get /usage",
];

export function houseRoute(name: string): Route {
  const found = houseRoutes.find(({ method, paths }) => paths.some((path) => `${method} ${path}` === name));
  if (!found) throw new Error(`The house has no route "${name}"`);
  return found;
}

export const sharedRoutes = shared
  .map(houseRoute)
  .map((route) => (route.method === "delete" ? withoutPurge(route) : route));

function withoutPurge(route: Route): Route {
  return {
    ...route,
    description: undefined,
    query: undefined,
    async respond(house, http) {
      if (!route.query?.safeParse(queryOf(http)).data?.purge) return route.respond(house, http);
      throw new SumeruError("forbidden", "A session can be purged only at its own node's address.");
    },
  };
}
