import { z } from "zod";
import { type ErrorCode, errorStatus } from "./errors.ts";
import { count, turnSchema } from "./turn.ts";

export const decisionSchema = z.enum(["allow", "deny", "cancelled"]);
export type Decision = z.infer<typeof decisionSchema>;

export const summarySchema = z
  .object({
    turnCount: count.describe("Assistant turns in this run"),
    tokens: z.object({ in: count, out: count }).nullable(),
    durationMs: count,
    costUsd: z.number().nullable(),
  })
  .meta({ id: "Summary" });
export type Summary = z.infer<typeof summarySchema>;

export const failureSchema = z
  .object({ error: z.enum(Object.keys(errorStatus) as ErrorCode[]), message: z.string() })
  .meta({ id: "Failure" });
export type Failure = z.infer<typeof failureSchema>;

const costUsd = z.number().optional().describe("What the run had cost, if the agent said so");

/** The value of each event that the log keeps. */
export const storedEventSchemas = {
  run: z.object({ runId: z.string(), origin: z.enum(["message", "agent"]) }),
  /** A message that waits for its run to start. Its user turn follows when it does. */
  queued: z.object({
    content: z.string(),
    held: z.literal(true).optional().describe("It was sent without `queue`, and waits only for the agent's own work"),
  }),
  turn: turnSchema,
  tool: z.object({ id: z.string(), tool: z.string(), input: z.unknown() }),
  permission: z.object({
    requestId: z.string(),
    tool: z.string(),
    input: z.unknown(),
    decision: decisionSchema.optional(),
  }),
  /** The model failed, and the agent will try again. */
  retry: z.object({ message: z.string(), attempt: count.nullable(), delayMs: count.nullable() }),
  /** The memories that the agent was given with the run's message. */
  recall: z.object({
    memories: z.array(z.object({ id: z.string(), sessionId: z.string(), index: count.nullable(), score: z.number() })),
  }),
  done: summarySchema,
  suspend: z.object({ reason: z.literal("timeout"), elapsedMs: count, nativeId: z.string(), costUsd }),
  error: z.object({ ...failureSchema.shape, costUsd }),
};

/** The value of each event that is sent but not kept. */
export const liveEventSchemas = {
  delta: z.object({
    kind: z.enum(["text", "reasoning"]),
    text: z.string(),
    index: count.describe("The turn that the text belongs to"),
    offset: count.describe("Where in that turn's content or reasoning it starts, in UTF-16 code units"),
  }),
  heartbeat: z.object({ elapsed: count }),
};

type Schemas = typeof storedEventSchemas & typeof liveEventSchemas;
export type EventName = keyof Schemas;
export type StoredEventName = keyof typeof storedEventSchemas;
export type EventValue<Name extends EventName> = z.infer<Schemas[Name]>;

/** One entry of a session's log. Ids start at 1 and rise through the session. */
export type StoredEvent = {
  [Name in StoredEventName]: {
    event: Name;
    id: number;
    runId: string;
    /** When it was recorded, in ISO 8601. */
    at: string;
    value: EventValue<Name>;
  };
}[StoredEventName];

export const storedEventSchema = z
  .union(
    Object.entries(storedEventSchemas).map(([name, value]) =>
      z.object({ event: z.literal(name), id: count, runId: z.string(), at: z.iso.datetime(), value }),
    ),
  )
  .meta({ id: "StoredEvent" }) as z.ZodType<StoredEvent>;

export type ClosingEvent = Extract<StoredEvent, { event: "done" | "suspend" | "error" }>;

/** What a stream carries. An `error` has no id only when the record could not be written. */
export type StreamEvent =
  | StoredEvent
  | { event: "delta"; id?: undefined; runId: string; value: EventValue<"delta"> }
  | { event: "error"; id?: undefined; runId: string; value: Failure }
  | { event: "heartbeat"; id?: undefined; runId?: undefined; value: EventValue<"heartbeat"> };
