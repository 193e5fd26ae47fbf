import { memorySettingsSchema } from "@sumeru/memory";
import { z } from "zod";
import { fleetSchema } from "./fleet.ts";

/** Node's timers fire at once when given more than this. */
const duration = z
  .int()
  .positive()
  .max(2 ** 31 - 1);

/** The keys of a gateway's `config` that the house itself honours, whatever the adapter. */
export const gatewaySettingsSchema = z.strictObject({
  cwd: z.string().optional().describe("The folder of a session that names none"),
  env: z.record(z.string(), z.string()).default({}).describe("Variables added to the agent's environment"),
  pathMap: z.record(z.string(), z.string()).default({}).describe("A remote caller's folder prefixes, and ours"),
  sendTimeoutMs: duration.default(2 * 3600_000).describe("A run that takes longer is suspended"),
  startTimeoutMs: duration.default(60_000).describe("How long the agent may take to start"),
  permissions: z.enum(["ask", "allow", "deny"]).default("ask").describe("How the agent's questions are answered"),
  permissionTimeoutMs: duration.default(120_000).describe("An unanswered question then ends the run"),
  maxProcesses: z.int().positive().optional().describe("Agents alive at once: 16, or 1,024 of those without a process"),
  maxWaiting: z.int().nonnegative().default(64).describe("Sessions that may wait for a process before 429"),
  idleTimeoutMs: duration.default(600_000).describe("An idle agent is then ended, and resumed when needed"),
  spare: z.boolean().default(true).describe("Start an agent ahead of the next new session"),
  memory: z.boolean().default(false).describe("Its sessions feed their project's memory, and recall from it"),
  handoverBytes: z.int().min(4096).default(120_000).describe("The most history that a handover gives"),
});
export type GatewaySettings = z.infer<typeof gatewaySettingsSchema>;

export const gatewaySchema = z.strictObject({
  adapter: z.string().min(1).describe("A shipped adapter, an npm package or a file"),
  config: z.record(z.string(), z.unknown()).optional(),
  memory: z.boolean().optional().describe("The same as config.memory"),
  capabilities: z.strictObject({ resume: z.boolean().optional(), streaming: z.boolean().optional() }).optional(),
});

const gatewayName = z
  .string()
  .regex(/^(?!\.\.?$)[^/\\\p{Cc}]{1,100}$/u, "a gateway's name must fit in one URL segment");

export const authSchema = z.strictObject({
  token: z
    .string()
    .regex(/^[!-~]+$/, "a token is one or more ASCII characters, without spaces")
    .optional()
    .describe("Once set, every request needs it"),
  trustLoopback: z.boolean().default(false).describe("Requests from this machine need no token"),
  allowedHosts: z.array(z.string()).default([]).describe("Further Host names, such as a proxy's public name"),
});
export type Auth = z.infer<typeof authSchema>;

export const configFileSchema = z.strictObject({
  name: z.string().min(1).default("sumeru@local"),
  workspaceRoot: z.string().min(1).optional().describe("No session's folder may lie outside it"),
  auth: authSchema.prefault({}),
  memory: memorySettingsSchema.prefault({}),
  fleet: fleetSchema.optional().describe("Joins other houses on NATS"),
  gateways: z.record(gatewayName, gatewaySchema),
});
