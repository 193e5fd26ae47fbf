import type { Launch } from "@sumeru/core";
import type { z } from "zod";
import type { Disk } from "../disk/disk.ts";

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  /** The arguments, as an object. The model is told its schema, and each call is checked against it. */
  input: z.ZodType<Input>;
  /** With false, no permission is asked before `run`, which may call `permit` itself. */
  asks?: boolean;
  /** What it throws goes back to the model as a tool error. */
  run(input: Input, context: ToolContext): string | ToolResult | Promise<string | ToolResult>;
}

export interface ToolResult {
  output: string;
  isError?: boolean;
  exitCode?: number | null;
}

export interface ToolContext {
  /** The folder, the environment less API keys, and the sandbox if there is one. */
  launch: Launch;
  /** Files, as the sandbox shows them. */
  disk: Disk;
  /** What may be read without permission, beside the session's folder. */
  skillFolders: string[];
  signal: AbortSignal;
  /** Asks for permission, showing the call's input and these details. It throws unless that is given. */
  permit(details?: object): Promise<void>;
}

/** Gives `run` the type of its input. */
export const defineTool = <Input>(tool: Tool<Input>): Tool<Input> => tool;
