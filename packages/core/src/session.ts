import { z } from "zod";
import { count, tokensSchema } from "./turn.ts";

export const sessionIdPattern = /^ses_[0-9A-HJKMNP-TV-Z]{26}$/;

export const sessionConfigSchema = z.object({
  cwd: z.string().optional().describe("The agent's folder. An imported session has none until it is continued."),
  model: z.string().optional(),
});
export type SessionConfig = z.infer<typeof sessionConfigSchema>;

export const sessionSchema = z
  .object({
    id: z.string(),
    gateway: z.string(),
    status: z.enum(["idle", "active", "closed"]),
    createdAt: z.iso.datetime(),
    config: sessionConfigSchema,
    title: z.string().nullable().describe("The start of the first message"),
    turns: count,
    lastEventId: count.describe("Send this as Last-Event-ID to follow the session from now"),
    lastActiveAt: z.iso.datetime(),
    tokens: tokensSchema,
    costUsd: z.number().nullable(),
    forkedFrom: z.object({ sessionId: z.string(), atTurn: count }).nullable(),
    node: z.string().optional().describe("Where it is, when the fleet found, opened or moved it"),
    movedTo: z.string().optional().describe("It went to this node, and this is the copy that it left"),
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof sessionSchema>;
