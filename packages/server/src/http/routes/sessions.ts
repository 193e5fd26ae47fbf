import {
  createSessionSchema,
  forkSchema,
  type Reply,
  type SearchQuery,
  SumeruError,
  scopedSearchSchema,
  searchQuerySchema,
  sessionIdPattern,
} from "@sumeru/core";
import { z } from "zod";
import type { House } from "../../house.ts";
import { envelope, queryOf } from "../exchange.ts";
import { route, sessionPaths } from "../route.ts";

async function search({ store, sessions }: House, query: SearchQuery): Promise<Reply<"search-result">> {
  const { results, ...totals } = await store.search(query);
  const { q = "", gateway = null, offset, limit } = query;
  return { query: q, gateway, ...totals, offset, limit, results: results.map((hit) => sessions.withStatus(hit)) };
}

export const sessionRoutes = [
  route({
    method: "post",
    paths: ["/gateways/{name}/sessions"],
    summary: "Open a session",
    body: createSessionSchema,
    status: 201,
    reply: "session",
    handle: async ({ house, param, body }) => house.sessions.create(param("name"), await body()),
  }),
  route({
    method: "get",
    paths: ["/gateways/{name}/sessions"],
    summary: "A gateway's sessions, oldest first, or a search of them",
    query: searchQuerySchema.omit({ gateway: true }),
    reply: "session-list",
    alsoReplies: "search-result",
    async handle({ house, http, param, query }) {
      const { name: gateway } = house.gateways.named(param("name"));
      const { offset, limit, ...terms } = query;
      if (Object.keys(terms).length > 0)
        return envelope(http, "search-result", await search(house, { ...query, gateway }));
      return house.store.sessions(gateway, { offset, limit }).map((session) => house.sessions.withStatus(session));
    },
  }),
  route({
    method: "get",
    paths: ["/sessions"],
    summary: "Search all sessions",
    description: "Without `q`, the sessions that pass the filters, the latest active first.",
    query: scopedSearchSchema,
    reply: "search-result",
    handle({ house, query: { scope, ...query } }) {
      if (scope !== "fleet") return search(house, query);
      throw new SumeruError("invalid_request", "scope: only a fleet's node searches the fleet, at its own address.");
    },
  }),
  route({
    method: "get",
    paths: sessionPaths(),
    summary: "One session",
    reply: "session",
    handle: ({ session }) => session(),
  }),
  route({
    method: "delete",
    paths: sessionPaths(),
    summary: "Close a session, and end its agent",
    description: "After a purge, the header X-Sumeru-Kept-By lists the forks that still hold some of its turns.",
    query: z.strictObject({ purge: z.stringbool().default(false).describe("Also erase it from the record") }),
    status: 204,
    async handle({ house, http, query, param, session }) {
      // Taken for a mere close, it would get the same 204 as a purge.
      if (queryOf(http).purge === "") throw new SumeruError("invalid_request", "purge: give true or false.");
      if (!query.purge) return house.sessions.close(session());
      // A purge leaves no trace to tell a repeat from an unknown id by, and either way the session is not here.
      if (sessionIdPattern.test(param("id")) && !house.store.session(param("id"))) return house.store.purgesFinished();
      const keptBy = await house.sessions.purge(house.sessions.copyOf(param("id"), http.params.name));
      if (keptBy.length > 0) http.response.setHeader("X-Sumeru-Kept-By", keptBy.join(", "));
    },
  }),
  route({
    method: "post",
    paths: sessionPaths("/fork"),
    summary: "Branch a session at a turn, on the same gateway or another",
    body: forkSchema,
    status: 201,
    reply: "session",
    async handle({ house, session, body }) {
      const request = await body();
      return house.sessions.fork(session(), request);
    },
  }),
];
