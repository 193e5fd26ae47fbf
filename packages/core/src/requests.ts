import { z } from "zod";
import { limit, offset, text } from "./request-fields.ts";
import { count, roleSchema } from "./turn.ts";

const time = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: "expected an ISO 8601 time or date, such as 2027-01-31T09:00:00Z or 2027-01-31",
});

export const createSessionSchema = z.strictObject({
  workspaceRoot: text.nullish().describe("The same as config.cwd"),
  config: z
    .strictObject({
      cwd: text.nullish(),
      // A leading dash would read as an option on the agent's command line.
      model: text.regex(/^[^-\p{Cc}]\P{Cc}*$/u, "expected a model's name").nullish(),
    })
    .nullish(),
});
export type CreateSessionRequest = z.input<typeof createSessionSchema>;

export const messageSchema = z.strictObject({
  content: z.string().regex(/\S/, "must not be empty"),
  queue: z.boolean().optional().describe("Wait for the running message, where it would otherwise be 409"),
});
export type MessageRequest = z.input<typeof messageSchema>;

export const cancelSchema = z.strictObject({
  runId: text.optional().describe("One run, which may still be queued. By default, the one that is running."),
});

export const decisionRequestSchema = z.strictObject({ decision: z.enum(["allow", "deny"]) });

export const forkSchema = z.strictObject({
  atTurn: count.optional().describe("The last turn to keep. By default, the latest."),
  gateway: text.optional(),
  config: createSessionSchema.shape.config,
});
export type ForkRequest = z.input<typeof forkSchema>;

export const historyQuerySchema = z.object({ offset, limit: limit(1000, 1000) });

export const logQuerySchema = z.object({
  offset: offset.unwrap().optional().describe("The first turn. By default, the page holds the latest turns."),
  limit: limit(50, 1000),
});

export const searchQuerySchema = z.object({
  q: z.string().max(4096).optional().describe("Words are ANDed, and quotes make a phrase"),
  gateway: text.optional(),
  role: roleSchema.optional(),
  tool: text.optional(),
  folder: text.optional().describe("Sessions in this folder or below it"),
  session: text.optional().describe("Search one session, with a result for each matching turn"),
  since: time.optional(),
  until: time.optional().describe("A date includes that whole day, in UTC"),
  offset,
  limit: limit(50, 100),
});
export const scopedSearchSchema = searchQuerySchema.extend({
  scope: z.enum(["house", "fleet"]).optional().describe("`fleet` also searches what the other nodes share"),
});
export type SearchRequest = z.input<typeof scopedSearchSchema>;
export type SearchQuery = z.output<typeof searchQuerySchema>;

export const exportFormatSchema = z.enum(["bundle", "markdown", "atif"]);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

export const usageQuerySchema = z.object({ days: limit(30, 366) });
