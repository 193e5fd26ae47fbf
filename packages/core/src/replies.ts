import { z } from "zod";
import { failureSchema, storedEventSchema, summarySchema } from "./events.ts";
import { nodeSchema } from "./fleet.ts";
import { memoryReplySchemas } from "./memory.ts";
import { sessionSchema } from "./session.ts";
import { count, roleSchema, tokensSchema, turnSchema } from "./turn.ts";

export const capabilitiesSchema = z.object({ resume: z.boolean(), streaming: z.boolean() });
export type Capabilities = z.infer<typeof capabilitiesSchema>;

const gatewaySchema = z
  .object({
    name: z.string(),
    adapter: z.string(),
    status: z.enum(["ready", "unavailable"]),
    reason: z.string().nullable().describe("Why it is unavailable, and how to mend that"),
    activeSessions: count.describe("Sessions that are not closed"),
    capabilities: capabilitiesSchema,
  })
  .meta({ id: "Gateway" });
export type Gateway = z.infer<typeof gatewaySchema>;

const searchHitSchema = sessionSchema
  .extend({
    relevance: z.number().gt(0).lte(1),
    matchContext: z.string().describe("The original text, with matches between << and >>"),
    matches: z
      .array(z.tuple([count, count]))
      .describe("Where each << starts and its >> ends in matchContext, since text may hold those signs too"),
    turnIndex: count.nullable().describe("The turn that matched"),
    role: roleSchema.nullable(),
  })
  .meta({ id: "SearchHit" });
export type SearchHit = z.infer<typeof searchHitSchema>;

/** The value of each reply, by the name in its envelope's type. */
export const replySchemas = {
  instance: z.object({
    name: z.string(),
    version: z.string(),
    gateways: z.array(z.string()),
    node: z.string().optional().describe("Its name in its fleet"),
  }),
  "node-list": z.array(nodeSchema),
  health: z.object({ status: z.literal("ok") }),
  gateway: gatewaySchema,
  "gateway-list": z.array(gatewaySchema),
  session: sessionSchema,
  "session-list": z.array(sessionSchema),
  result: z.object({
    output: z.string().describe("The last assistant turn's content"),
    turns: z.array(turnSchema),
    summary: summarySchema,
  }),
  "message-history": z.object({
    sessionId: z.string(),
    gateway: z.string(),
    total: count,
    offset: count,
    limit: count,
    turns: z.array(turnSchema),
  }),
  "log-page": z.object({
    session: sessionSchema,
    offset: count.describe("The index of the page's first turn"),
    events: z.array(storedEventSchema).describe("The page's turns, and all other events up to the turns beside it"),
    pending: z
      .array(storedEventSchema)
      .describe("Of the open runs: their openings, waiting messages, permission events and unfinished tool calls"),
  }),
  "search-result": z.object({
    query: z.string(),
    gateway: z.string().nullable(),
    total: count,
    totalIsExact: z.boolean().describe("When false, total is a lower bound: page on for the rest"),
    offset: count,
    limit: count,
    results: z.array(searchHitSchema),
    unanswered: z.array(z.string()).optional().describe("With scope=fleet: the nodes whose hits are missing"),
  }),
  usage: z.array(
    z.object({
      day: z.iso.date().describe("In UTC"),
      gateway: z.string(),
      runs: count,
      tokens: tokensSchema,
      costUsd: z.number().nullable(),
    }),
  ),
  verification: z.object({
    ok: z.boolean(),
    sessions: count,
    events: count,
    nodes: count,
    faults: z.array(z.string()),
  }),
  reindexed: z.object({ turns: count }),
  ...memoryReplySchemas,
  error: failureSchema,
};

export type ReplyName = keyof typeof replySchemas;
export type Reply<Name extends ReplyName> = z.infer<(typeof replySchemas)[Name]>;
export interface Envelope<Name extends ReplyName> {
  type: `@sumeru/${Name}`;
  value: Reply<Name>;
}
