import { type Route, route } from "../route.ts";
import { instanceRoutes } from "./instance.ts";
import { logRoute } from "./log.ts";
import { memoryRoutes } from "./memory.ts";
import { messageRoutes } from "./messages.ts";
import { recordRoutes } from "./record.ts";
import { sessionRoutes } from "./sessions.ts";

/** The house's own routes, those that it is handed, and the OpenAPI document of them all. */
export function allRoutes(further: Route[]): Route[] {
  const routes: Route[] = [
    ...instanceRoutes,
    ...sessionRoutes,
    ...messageRoutes,
    logRoute,
    ...recordRoutes,
    ...memoryRoutes,
    ...further,
    route({
      method: "get",
      paths: ["/openapi.json"],
      summary: "This document",
      gives: ["application/json"],
      async handle({ house, http }) {
        const { openApiDocument } = await import("../openapi.ts");
        return http.json(openApiDocument(routes, house.version));
      },
    }),
  ];
  return routes;
}
