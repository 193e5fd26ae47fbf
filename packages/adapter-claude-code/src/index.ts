import { findProgram } from "@sumeru/adapter-kit";
import type { Adapter } from "@sumeru/core";
import { type Config, configSchema } from "./config.ts";
import { home } from "./home.ts";
import { ClaudeSession } from "./session.ts";
import { startupPaths } from "./startup-paths.ts";
import { startupState } from "./startup-state.ts";

export default {
  configSchema,
  capabilities: { resume: true, streaming: true },
  unavailable: ({ command: [program] }, launch) =>
    findProgram(program, launch)
      ? null
      : `The program ${program} was not found. Install Claude Code with \`npm install -g @anthropic-ai/claude-code\`, or give its path in the gateway's config.command.`,
  startupPaths,
  startupState,
  home,
  createSession: (context) => new ClaudeSession(context).start(),
} satisfies Adapter<Config>;
