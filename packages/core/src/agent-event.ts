// An adapter passes on what a program printed, so the house checks each event before the record gets it.
import { z } from "zod";
import type { AgentEvent } from "./adapter.ts";
import { count } from "./turn.ts";

/** A figure that cannot be true counts as not reported. The bound keeps a session's sums exact. */
const figure = count.max(1e12);
const amount = z.number().nonnegative().max(1e12);

export const reportedTokensSchema = z.object({ input: figure, output: figure }).nullable().default(null).catch(null);

export const agentEventSchema: z.ZodType<AgentEvent> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["text", "reasoning", "note"]), text: z.string() }),
  z.object({ type: z.literal("tool-start"), id: z.string(), tool: z.string(), input: z.unknown().default(null) }),
  z.object({
    type: z.literal("tool-update"),
    id: z.string(),
    tool: z.string().optional(),
    input: z.unknown().optional(),
    output: z.string().nullish(),
    isError: z.boolean().nullish().catch(null),
    exitCode: z.int().nullish().catch(null),
    durationMs: amount.nullish().catch(null),
  }),
  z.object({ type: z.literal("turn-end"), tokens: reportedTokensSchema }),
  z.object({
    type: z.literal("retry"),
    message: z.string(),
    attempt: figure.optional().catch(undefined),
    delayMs: amount.optional().catch(undefined),
  }),
  z.object({ type: z.literal("cost"), usd: amount.optional().catch(undefined) }),
]);
