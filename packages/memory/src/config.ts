import { commandSchema } from "@sumeru/adapter-kit";
import { recallMethodSchema } from "@sumeru/core";
import { z } from "zod";

const duration = z.int().positive().max(3_600_000);
const url = z
  .url({ protocol: /^https?$/, error: "expected an http or https URL" })
  .transform((it) => it.replace(/\/+$/, ""));
const apiKeyEnv = z
  .string()
  .refine((name) => Boolean(process.env[name]), "no variable of this name is set. Export it before you start.")
  .optional()
  .describe("The variable that holds a bearer token");

const embeddingsSchema = z.strictObject({
  baseUrl: url.describe("An OpenAI-compatible API, such as http://127.0.0.1:11434/v1"),
  model: z.string().min(1),
  apiKeyEnv,
  queryPrefix: z.string().default("").describe('What the model wants before a question, such as "query: "'),
  textPrefix: z.string().default("").describe('What it wants before a memory, such as "passage: "'),
});
export type EmbeddingsSettings = z.infer<typeof embeddingsSchema>;

export const everosIdPattern = /^(?!\.\.?$|default_app$)[\w.@+-]{1,128}$/;
const everosId = z.string().regex(everosIdPattern, "EverOS takes up to 128 ASCII letters, digits and _.@+-");

const everosSchema = z.strictObject({
  url: url.default("http://127.0.0.1:8000"),
  apiKeyEnv,
  appId: everosId.default("sumeru"),
  userId: everosId.optional().describe("By default, the system account"),
  agentId: everosId.optional().describe("By default, each session's gateway"),
  flushIdleMs: duration.default(30_000).describe("A session that is quiet for this long is flushed"),
  flushMaxMs: duration.default(300_000).describe("No turn waits longer for its flush"),
  start: z
    .strictObject({
      command: commandSchema.default(["everos"]),
      root: z.string().min(1).optional().describe("Its data. By default, everos/ in the data directory"),
      env: z.record(z.string(), z.string()).default({}),
    })
    .optional()
    .describe("Start a local EverOS if none answers at the URL"),
});
export type EverosSettings = z.infer<typeof everosSchema>;

/** The `memory` section of sumeru.yaml. */
export const memorySettingsSchema = z
  .strictObject(
    {
      method: recallMethodSchema.default("keyword"),
      timeoutMs: duration.default(5000).describe("A message then goes on without recall"),
      embeddings: embeddingsSchema.optional().describe("For the methods vector and hybrid"),
      everos: everosSchema.optional().describe("Recall through EverOS instead"),
    },
    {
      error: ({ code }) =>
        code === "invalid_type"
          ? "this holds settings. To turn memory on, put `memory: true` on a gateway."
          : undefined,
    },
  )
  .superRefine(({ method, embeddings, everos }, context) => {
    const fail = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    if (everos && embeddings) fail("embeddings", "EverOS makes its own embeddings. Configure them there.");
    if (method !== "keyword" && !everos && !embeddings) fail("method", `${method} needs memory.embeddings`);
    if (everos?.start && !/^http:\/\/(127\.0\.0\.1|localhost):\d+$/.test(everos.url)) {
      fail("everos", "to start EverOS, its url must be like http://127.0.0.1:8000");
    }
  });
export type MemorySettings = z.infer<typeof memorySettingsSchema>;
