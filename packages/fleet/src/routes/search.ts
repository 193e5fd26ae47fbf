import { type Reply, type SearchHit, type SearchQuery, SumeruError, scopedSearchSchema } from "@sumeru/core";
import { type House, queryOf, type Route, route } from "@sumeru/server";
import { askNode } from "../calls/call.ts";
import type { Fleet } from "../fleet.ts";
import { houseRoute } from "./shared.ts";

/** For a node that is alive, whose index may be catching up. A silent one is given up sooner. */
const patienceMs = 15_000;
/** Any node may hold all of a page's hits, so each is asked for all up to the page's end. */
const deepest = 1000;

type Hits = Pick<Reply<"search-result">, "total" | "totalIsExact" | "results">;

/** Takes the place of the house's own search, and leaves to it all but `scope=fleet`. */
export function searchRoute(fleet: Fleet): Route {
  const own = houseRoute("get /sessions");
  const everywhere = route({
    ...{ method: "get", paths: own.paths, summary: own.summary },
    query: scopedSearchSchema,
    reply: "search-result",
    handle: ({ house, query: { scope: _, ...query } }) => searchFleet(fleet, house, query),
  });
  return {
    ...own,
    respond: (house, http) => (queryOf(http).scope === "fleet" ? everywhere : own).respond(house, http),
  };
}

async function searchFleet(fleet: Fleet, house: House, query: SearchQuery): Promise<Reply<"search-result">> {
  const { q = "", gateway = null, offset, limit } = query;
  if (offset + limit > deepest) {
    throw new SumeruError(
      "invalid_request",
      `offset: the fleet gives its first ${deepest} hits. Narrow the search, or ask one node.`,
    );
  }
  const others = (await fleet.nodes()).filter(({ name, gateways }) => name !== fleet.name && gateways.length > 0);
  const unanswered: string[] = [];
  const answers = await Promise.all([
    // The caller is this house's own, and so sees its private gateways too.
    firstHits(fleet.name, query, async (page) => {
      const found = await house.store.search(page);
      return { ...found, results: found.results.map((hit) => house.sessions.withStatus(hit)) };
    }),
    ...others.map(({ name }) => {
      const signal = AbortSignal.timeout(patienceMs);
      const ask = (page: SearchQuery) =>
        askNode<"search-result">(fleet, name, { method: "GET", path: "/sessions", query: page, signal });
      return firstHits(name, query, ask).catch((): Hits => {
        unanswered.push(name);
        return { total: 0, totalIsExact: false, results: [] };
      });
    }),
  ]);
  const hits = answers.flatMap(({ results }) => results);
  hits.sort((a, b) => b.relevance - a.relevance || (q ? 0 : b.lastActiveAt.localeCompare(a.lastActiveAt)));
  return {
    ...{ query: q, gateway, offset, limit },
    total: answers.reduce((sum, { total }) => sum + total, 0),
    totalIsExact: answers.every(({ totalIsExact }) => totalIsExact),
    results: hits.slice(offset, offset + limit),
    unanswered: unanswered.sort(),
  };
}

/** One node's hits up to the end of the page, less the copies that moves have left. */
async function firstHits(
  node: string,
  query: SearchQuery,
  search: (page: SearchQuery) => Promise<Hits>,
): Promise<Hits> {
  const wanted = query.offset + query.limit;
  const results: SearchHit[] = [];
  for (let offset = 0; ; ) {
    const limit = Math.min(100, wanted - results.length);
    const page = await search({ ...query, offset, limit });
    offset += page.results.length;
    results.push(...page.results.flatMap((hit) => (hit.movedTo ? [] : { ...hit, node })));
    if (results.length >= wanted || page.results.length < limit) {
      return { total: page.total - (offset - results.length), totalIsExact: page.totalIsExact, results };
    }
  }
}
