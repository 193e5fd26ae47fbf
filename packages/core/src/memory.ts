import { z } from "zod";
import { limit, listOf, offset, text } from "./request-fields.ts";
import { count, roleSchema, toolCallSchema, turnSchema } from "./turn.ts";

/** The most text that one memory is given with, and that automatic recall adds to a message. */
export const maxRecallCharacters = 12_000;

/** The gateway named by the session that holds a note. */
export const noteGateway = "note";

export const recallMethodSchema = z.enum(["keyword", "vector", "hybrid"]);
export type RecallMethod = z.infer<typeof recallMethodSchema>;

const project = text.describe("A full path to a folder of the project, or a plain name");
const words = z.string().regex(/\S/, "must not be empty");
const conversation = text.describe("The caller's own id for the conversation, such as the agent's session id");

const timestamp = z
  .union([z.iso.datetime({ offset: true, local: true }), z.iso.date(), z.number()], {
    error: "expected an ISO 8601 time, or seconds or milliseconds since 1970",
  })
  // As milliseconds, such a number would be before 1974.
  .transform((time) => new Date(typeof time === "number" && time < 1e11 ? time * 1000 : time))
  .refine((time) => time.getUTCFullYear() >= 1970 && time.getUTCFullYear() <= 2100, {
    error: "expected a time between 1970 and 2100",
  });

const capturedCallSchema = z.strictObject(toolCallSchema.shape).partial().required({ tool: true });

export const capturedMessageSchema = z.strictObject({
  role: roleSchema,
  content: z.string(),
  timestamp: timestamp.nullish().describe("By default, now"),
  reasoning: z.string().nullish(),
  toolCalls: listOf(z.array(capturedCallSchema)).nullish(),
});

export const captureSchema = z.strictObject({
  project,
  conversation,
  agent: text.max(100).default("capture").describe("Shown as the session's gateway"),
  messages: listOf(z.array(capturedMessageSchema).min(1)),
});
export type CaptureRequest = z.input<typeof captureSchema>;
export type Capture = z.output<typeof captureSchema>;

export const noteSchema = z.strictObject({ project, content: words });

export const recallQuerySchema = z.object({
  project,
  q: words,
  limit: limit(5, 100),
  method: recallMethodSchema.optional().describe("By default, the config's"),
});
export type RecallRequest = z.input<typeof recallQuerySchema>;

export const promptSchema = z.strictObject({
  project,
  prompt: z.string(),
  conversation: conversation.optional().describe("Its captured turns add context, and are not recalled"),
});
export type PromptRequest = z.input<typeof promptSchema>;

export const memoryPageSchema = z.object({ project, offset, limit: limit(50, 200) });
export const memoryListSchema = memoryPageSchema.extend({
  notes: z.stringbool().default(false).describe("Only what was added as a note"),
});
export const memorySearchSchema = z.object({ project, q: words.max(4096), limit: limit(10, 100) });

export const forgetSchema = z.strictObject({
  project,
  ids: z.array(text).min(1).max(200),
  repeats: z.boolean().default(false).describe("Also forget the turns that repeated them"),
});
export type ForgetRequest = z.input<typeof forgetSchema>;

export const memorySchema = z
  .object({
    id: z.string().describe("What `forget` takes"),
    sessionId: z.string(),
    index: count.nullable().describe("The turn. It is null for what EverOS wrote about the session."),
    gateway: z.string(),
    role: roleSchema.nullable(),
    content: z.string(),
    shortened: z.boolean().describe("The content is a part of a longer text"),
    timestamp: z.iso.datetime(),
  })
  .meta({ id: "Memory" });
export type Memory = z.infer<typeof memorySchema>;

const recalledSchema = memorySchema.extend({ score: z.number().describe("Compares only within one reply") });
export type Recalled = z.infer<typeof recalledSchema>;

const projectName = z.string().describe("The git root, folder or name that the request's project stands for");

export const memoryReplySchemas = {
  memory: memorySchema,
  recall: z.object({ project: projectName, query: z.string(), results: z.array(recalledSchema) }),
  "recall-block": z.object({
    project: projectName,
    block: z.string().describe("Text to put before the prompt. It is empty when nothing is relevant."),
    results: z.array(recalledSchema),
  }),
  "memory-list": z.object({
    project: projectName,
    total: count,
    offset: count,
    limit: count,
    results: z.array(memorySchema),
  }),
  "memory-history": z.object({
    sessionId: z.string(),
    gateway: z.string(),
    next: count.nullable().describe("The offset of the next page"),
    turns: z.array(turnSchema),
  }),
  "project-list": z.array(z.object({ project: z.string(), sessions: count, lastActiveAt: z.iso.datetime() })),
  forgotten: z.object({
    forgotten: z.array(memorySchema),
    repeats: z.array(memorySchema).describe("Turns that repeated them, and can still be recalled"),
    notice: z.string().nullable().describe("Says where a copy remains"),
  }),
};
