import { z } from "zod";
import { isoTime } from "./time.ts";

export const count = z.int().nonnegative();

export const roleSchema = z.enum(["user", "assistant", "system"]);
export type Role = z.infer<typeof roleSchema>;

export const tokensSchema = z.object({
  input: count.describe("Everything the model read, cached tokens included"),
  output: count,
});
export type Tokens = z.infer<typeof tokensSchema>;

export const toolCallSchema = z
  .object({
    id: z.string(),
    tool: z.string(),
    input: z.unknown(),
    output: z.string().nullable(),
    isError: z.boolean().nullable(),
    durationMs: count.nullable(),
    exitCode: z.int().nullable(),
  })
  .meta({ id: "ToolCall", description: "What the agent does not report is null" });
export type ToolCall = z.infer<typeof toolCallSchema>;

export const turnSchema = z
  .object({
    index: count,
    role: roleSchema,
    content: z.string(),
    reasoning: z.string().nullable(),
    timestamp: z.iso.datetime(),
    toolCalls: z.array(toolCallSchema).nullable(),
    tokens: tokensSchema.nullable(),
    partial: z.boolean().describe("The turn was cut short"),
    hash: z.string().describe("The turn's OCAS node"),
  })
  .meta({ id: "Turn", description: "An assistant turn is one model response with its tools' results" });
export type Turn = z.infer<typeof turnSchema>;

/** A turn before the record has given it a place. */
export type NewTurn = Omit<Turn, "index" | "hash">;

export function textTurn(role: Role, content: string): NewTurn {
  return { role, content, reasoning: null, timestamp: isoTime(), toolCalls: null, tokens: null, partial: false };
}
