// The JSON Schemas that type Sumeru's nodes. Every stored hash depends on them: add new ones, never edit these.
import { hashOf } from "./hash.ts";

/** OCAS's own meta-schema, the type of every schema node. */
export const metaSchema = "CTS5P6RD8HMCS";

const string = { type: "string" };
const integer = { type: "integer" };
const reference = { type: "string", format: "ocas_ref" };

function nodeType(title: string, required: Record<string, object>, optional: Record<string, object> = {}) {
  const schema = { title, type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
  return { schema, hash: hashOf(metaSchema, schema) };
}

export const turnType = nodeType("@sumeru/turn", {
  index: integer,
  role: { enum: ["user", "assistant", "system"] },
  content: string,
  reasoning: { type: ["string", "null"] },
  timestamp: string,
  toolCalls: { type: ["array", "null"], items: { type: "object" } },
  tokens: { type: ["object", "null"] },
  partial: { type: "boolean" },
});

/** A stretch of a session's log. A turn's event names its node, and any other holds its value. */
export const logType = nodeType(
  "@sumeru/log",
  {
    events: {
      type: "array",
      items: {
        type: "object",
        properties: { id: integer, event: string, runId: string, at: string, turn: reference, value: {} },
        required: ["id", "event", "runId", "at"],
      },
    },
  },
  { previous: reference },
);

export const sessionType = nodeType(
  "@sumeru/session",
  { id: string, gateway: string, createdAt: string },
  { log: reference },
);

export const nodeTypes = [turnType, logType, sessionType];
