import { commandSchema } from "@sumeru/adapter-kit";
import { z } from "zod";

const inHome = z
  .string()
  .regex(/^(?!\/)(?!(.*\/)?\.\.(\/|$)).+/, "must be a path within HOME, such as .codex/skills")
  .overwrite((path) => path.replace(/^~\//, ""));

export const configSchema = z.strictObject({
  command: commandSchema,
  model: z.string().min(1).optional(),
  /** One of the agent's own session modes. Most of them say what it may do without asking. */
  mode: z.string().min(1).optional(),
  /** The way to log in that is tried if the agent asks for a login. */
  authMethod: z.string().min(1).optional(),
  maxTurns: z.int().positive().optional(),
  /** For scenes: its folder of skills, its file of instructions, and the files that hold its login. */
  home: z.strictObject({ skills: inHome, memory: inHome, login: z.array(inHome).default([]) }).optional(),
});

export type AcpConfig = z.infer<typeof configSchema>;
