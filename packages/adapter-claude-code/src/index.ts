import { unlessInstalled } from "@sumeru/adapter-kit";
import type { Adapter } from "@sumeru/core";
import { type Config, configSchema } from "./config.ts";
import { home } from "./home.ts";
import { startupPaths } from "./startup-paths.ts";
import { startupState } from "./startup-state.ts";
import { startSession } from "./trust.ts";

export default {
  configSchema,
  capabilities: { resume: true, streaming: true },
  unavailable: unlessInstalled("Install Claude Code with `npm install -g @anthropic-ai/claude-code`"),
  startupPaths,
  startupState,
  home,
  createSession: startSession,
} satisfies Adapter<Config>;
