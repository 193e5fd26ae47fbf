import { reply } from "../exchange.ts";
import { type Route, route } from "../route.ts";
import { instanceRoutes } from "./instance.ts";
import { logRoute } from "./log.ts";
import { memoryRoutes } from "./memory.ts";
import { messageRoutes } from "./messages.ts";
import { recordRoutes } from "./record.ts";
import { sessionRoutes } from "./sessions.ts";

export const houseRoutes = [
  ...instanceRoutes,
  ...sessionRoutes,
  ...messageRoutes,
  logRoute,
  ...recordRoutes,
  ...memoryRoutes,
];

/** The house's own routes, those that it is handed, which may replace them, and the OpenAPI document of them all. */
export function allRoutes(further: Route[]): Route[] {
  const isReplaced = (own: Route): boolean =>
    further.some(({ method, paths }) => method === own.method && paths[0] === own.paths[0]);
  const routes: Route[] = [
    ...houseRoutes.filter((own) => !isReplaced(own)),
    ...further,
    route({
      method: "get",
      paths: ["/openapi.json"],
      summary: "This document",
      gives: ["application/json"],
      async handle({ house, http }) {
        const { openApiDocument } = await import("../openapi.ts");
        return reply(http, 200, { "Content-Type": "application/json" }, openApiDocument(routes, house.version));
      },
    }),
  ];
  return routes;
}
