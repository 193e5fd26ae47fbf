import { OpenApiGeneratorV31, type RouteConfig, type ZodContentObject } from "@asteasolutions/zod-to-openapi";
import { eventTypes, liveEventSchemas, type ReplyName, replySchemas, storedEventSchemas } from "@sumeru/core";
import { z } from "zod";
import type { Route } from "./route.ts";

const envelopeOf = (name: ReplyName): z.ZodType =>
  z.object({ type: z.literal(`@sumeru/${name}`), value: replySchemas[name] });

const eventData = z
  .union(
    Object.entries({ ...storedEventSchemas, ...liveEventSchemas }).map(([name, value]) =>
      z
        .object({
          type: z.literal(eventTypes[name as keyof typeof eventTypes]),
          runId: z.string().optional(),
          at: z.iso.datetime().optional(),
          value,
        })
        .describe(`The data of the event "${name}"`),
    ),
  )
  .meta({ id: "EventData" });

/** A stream's schema describes one of its events. */
const streamEvent = z
  .object({
    event: z.enum(Object.keys(eventTypes)),
    id: z.string().optional(),
    data: z
      .string()
      .meta({ contentMediaType: "application/json", contentSchema: { $ref: "#/components/schemas/EventData" } }),
  })
  .meta({ id: "StreamEvent" });

/** As JSON. */
export function openApiDocument(routes: Route[], version: string): string {
  const definitions = routes.flatMap((route) =>
    route.paths.map((path) => ({ type: "route" as const, route: operation(route, path) })),
  );
  const document = new OpenApiGeneratorV31([{ type: "schema", schema: eventData }, ...definitions]).generateDocument({
    openapi: "3.1.0",
    info: { title: "Sumeru", version },
    // Relative, so that it holds under a proxy's path prefix.
    servers: [{ url: "." }],
    security: [{}, { token: [] }],
  });
  const securitySchemes = { token: { type: "http", scheme: "bearer" } };
  const whole = { ...document, components: { ...document.components, securitySchemes } };
  // The generator leaves a regular expression's flags on its pattern, which then matches nothing.
  return JSON.stringify(whole, (key, value) =>
    key === "pattern" && typeof value === "string" ? value.replace(/\/u$/, "") : value,
  );
}

function operation(route: Route, path: string): RouteConfig {
  const { method, summary, description, query, body, takes, alsoEmpty = {} } = route;
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  const headers = Object.entries(route.headers ?? {}).map(([name, use]) => [name, z.string().optional().describe(use)]);
  const content = { [takes ?? "application/json"]: { schema: body ?? {} } };
  return {
    method,
    path,
    summary,
    description,
    request: {
      params: z.object(Object.fromEntries(params)),
      headers: z.object(Object.fromEntries(headers)),
      query,
      ...((body || takes) && { body: { content } }),
    },
    responses: {
      [route.status ?? 200]: { description: summary, content: successContent(route) },
      ...Object.fromEntries(Object.entries(alsoEmpty).map(([status, description]) => [status, { description }])),
      default: { description: "An error", content: { "application/json": { schema: envelopeOf("error") } } },
    },
  };
}

function successContent({ reply, alsoReplies, gives = [] }: Route): ZodContentObject {
  const content = Object.fromEntries(
    gives.map((type) => [type, { schema: type === "text/event-stream" ? streamEvent : {} }]),
  );
  if (!reply) return content;
  const schema = alsoReplies ? z.union([envelopeOf(reply), envelopeOf(alsoReplies)]) : envelopeOf(reply);
  return { ...content, "application/json": { schema } };
}
