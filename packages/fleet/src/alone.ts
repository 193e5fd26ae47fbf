// It loads nothing of NATS.
import { SumeruError } from "@sumeru/core";
import type { House, Route } from "@sumeru/server";
import { dialSelf } from "./calls/tunnel.ts";
import { cardOf } from "./card.ts";
import type { Fleet } from "./fleet.ts";
import { fleetRoutes } from "./routes/index.ts";

const name = "local";

/** A house that is in no fleet answers as a fleet of one, so that its callers need not know which it is. */
export function routesAlone(house: House): Route[] {
  const card = () => cardOf(name, house, house);
  const fleet: Fleet = {
    name,
    nodes: async () => [await card()],
    refresh: card,
    dial(node) {
      if (node === name) return dialSelf(serve);
      throw new SumeruError("node_unavailable", `This house is in no fleet, so its only node is "${name}".`);
    },
  };
  const { routes, serve } = fleetRoutes(fleet, house);
  return routes;
}
