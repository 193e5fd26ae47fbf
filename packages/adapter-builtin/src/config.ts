import { z } from "zod";

export const configSchema = z.strictObject({
  baseUrl: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://api.deepseek.com" })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "must not hold a password: name the key's variable in apiKeyEnv")
    .describe("The address of an OpenAI-compatible API, up to /chat/completions"),
  model: z.string().min(1),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "must be the name of a variable, such as DEEPSEEK_API_KEY, and not the key itself")
    .optional()
    .describe("The variable that holds the key"),
  maxTurns: z.int().positive().default(25).describe("Model responses in one run"),
  maxRetries: z.int().nonnegative().default(5).describe("Further tries of a request that failed for a passing reason"),
  contextTokens: z
    .int()
    .positive()
    .optional()
    .describe("The context's size, for a server other than Ollama that cuts it silently"),
  reasoningField: z
    .enum(["reasoning_content", "reasoning", "none"])
    .optional()
    .describe("The field in which earlier reasoning is sent back"),
  body: z.record(z.string(), z.json()).default({}).describe("Further fields of each request, such as temperature"),
});
export type Config = z.infer<typeof configSchema>;
