import { commandSchema } from "@sumeru/adapter-kit";
import { z } from "zod";

export const configSchema = z.strictObject({
  command: commandSchema,
  model: z.string().min(1).optional(),
  /** One of the agent's own session modes. Most of them say what it may do without asking. */
  mode: z.string().min(1).optional(),
  /** The way to log in that is tried if the agent asks for a login. */
  authMethod: z.string().min(1).optional(),
  maxTurns: z.int().positive().optional(),
});

export type AcpConfig = z.infer<typeof configSchema>;
