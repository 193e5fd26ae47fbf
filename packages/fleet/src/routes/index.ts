import type { House, Route } from "@sumeru/server";
import { sharedServer } from "../calls/shared-server.ts";
import type { Tunnel } from "../calls/tunnel.ts";
import type { Fleet } from "../fleet.ts";
import { forwarded } from "./forward.ts";
import { arrivalRoutes, moveRoute } from "./move.ts";
import { nodesRoute, placementRoute } from "./nodes.ts";
import { searchRoute } from "./search.ts";
import { sharedRoutes } from "./shared.ts";

/** `routes` are for the house's own HTTP server, and `serve` answers a node's call with what is shared. */
export function fleetRoutes(fleet: Fleet, shared: House): { routes: Route[]; serve(tunnel: Tunnel): void } {
  const move = moveRoute(fleet);
  const remote = [...sharedRoutes, move];
  const own = [nodesRoute(fleet), placementRoute(fleet), searchRoute(fleet), move];
  let server: ((tunnel: Tunnel) => void) | undefined;
  return {
    routes: [...own, ...remote.map((route) => forwarded(route, fleet))],
    serve(tunnel) {
      server ??= sharedServer(shared, [...remote, ...arrivalRoutes]);
      server(tunnel);
    },
  };
}
