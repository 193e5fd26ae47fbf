import { createSessionSchema, SumeruError } from "@sumeru/core";
import { type Route, route } from "@sumeru/server";
import { askNode } from "../calls/call.ts";
import type { Card } from "../card.ts";
import type { Fleet } from "../fleet.ts";

/** A card's load is some seconds old, so this many of the likeliest nodes are asked for theirs. */
const mostAsked = 8;
/** A session that was just placed counts as load for this long, since its first message is yet to come. */
const placedMs = 5000;

export const nodesRoute = (fleet: Fleet): Route =>
  route({
    method: "get",
    paths: ["/nodes"],
    summary: "The fleet's live nodes, with their shared gateways and load",
    reply: "node-list",
    handle: async () => (await fleet.nodes()).map(({ instance: _, ...node }) => node),
  });

export function placementRoute(fleet: Fleet): Route {
  const placed: string[] = [];

  function byLoad(cards: Card[], gateway: string): Card[] {
    const ranked = cards.flatMap((card) => {
      const offered = card.gateways.find(({ name, status }) => name === gateway && status === "ready");
      const load = card.load + placed.filter((name) => name === card.name).length;
      return offered ? { card, load, open: offered.activeSessions } : [];
    });
    return ranked
      .sort((a, b) => a.load - b.load || a.card.load - b.card.load || a.open - b.open)
      .map(({ card }) => card);
  }

  async function leastLoaded(gateway: string): Promise<string> {
    const likely = byLoad(await fleet.nodes(), gateway).slice(0, mostAsked);
    const fresh = await Promise.all(likely.map((card) => fleet.refresh(card).catch(() => [])));
    const [best] = byLoad(fresh.flat(), gateway);
    if (!best) {
      const wayOut = "GET /nodes lists what each one shares.";
      throw new SumeruError("node_unavailable", `No live node has a gateway "${gateway}" that is ready. ${wayOut}`);
    }
    placed.push(best.name);
    setTimeout(() => placed.shift(), placedMs).unref();
    return best.name;
  }

  return route({
    method: "post",
    paths: ["/fleet/gateways/{name}/sessions"],
    summary: "Open a session on the least loaded node that shares this gateway",
    description: "The session's `node` says which. Go on at `/nodes/{node}/sessions/{id}`.",
    body: createSessionSchema,
    status: 201,
    reply: "session",
    async handle({ param, body }) {
      const question = {
        method: "POST",
        path: `/gateways/${encodeURIComponent(param("name"))}/sessions`,
        body: await body(),
      } as const;
      const node = await leastLoaded(param("name"));
      return { ...(await askNode<"session">(fleet, node, question)), node };
    },
  });
}
