import { count, tokensSchema } from "@sumeru/core";
import { z } from "zod";

export const agentIdentitySchema = z.object({
  adapter: z.string(),
  model: z.string().nullable(),
  version: z.string().nullable(),
  hash: z.string().describe("Of its version and settings, without the secrets"),
});
export type AgentIdentity = z.infer<typeof agentIdentitySchema>;

const checkResultSchema = z.object({
  name: z.string(),
  passed: z.boolean(),
  detail: z.string().describe("What was found. For a command: how it ended, and its output"),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const trialResultSchema = z.object({
  scene: z.string(),
  variant: z.string(),
  gateway: z.string(),
  repeat: count,
  status: z.enum(["passed", "failed", "observed", "error"]).describe("An error is the set-up's, and not the agent's"),
  ending: z.enum(["finished", "timeout", "max_turns", "error"]).describe("How the agent's run ended"),
  reason: z.string().nullable(),
  checks: z.array(checkResultSchema),
  turns: count,
  toolCalls: count,
  toolErrors: count,
  tokens: tokensSchema.nullable(),
  costUsd: z.number().nullable(),
  durationMs: count,
  startedAt: z.iso.datetime(),
  sessionId: z.string().nullable(),
  sceneHash: z.string(),
  agent: agentIdentitySchema,
  sandboxed: z.boolean(),
  sumeru: z.string(),
});
export type TrialResult = z.infer<typeof trialResultSchema>;
export type Status = TrialResult["status"];

export const fileNames = {
  bundle: "bundle.tar.gz",
  diff: "workspace.diff",
  checks: "checks.txt",
  steps: "steps.json",
} as const;

export const tokensOf = ({ tokens }: Pick<TrialResult, "tokens">): number | null =>
  tokens && tokens.input + tokens.output;
