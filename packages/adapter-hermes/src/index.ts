import { configSchema as acpConfigSchema, limitTurns } from "@sumeru/adapter-acp";
import { commandSchema, unlessInstalled } from "@sumeru/adapter-kit";
import type { Adapter } from "@sumeru/core";
import type { z } from "zod";
import { agentHome, startupPaths } from "./home.ts";

const configSchema = acpConfigSchema.omit({ authMethod: true, home: true }).extend({
  command: commandSchema.default(["hermes", "acp"]),
});

export default {
  configSchema,
  capabilities: { resume: true, streaming: true },
  unavailable: unlessInstalled(
    "Install Hermes Agent with `pipx install 'hermes-agent[acp]'` (Python 3.11 to 3.13) and run `hermes setup`",
  ),
  startupPaths: ({ command }, launch) => startupPaths(command, launch),
  home: ({ command }, launch) => agentHome(command, launch),
  async createSession(context) {
    const { startSession } = await import("./session.ts");
    return limitTurns(await startSession(context), context.config.maxTurns);
  },
} satisfies Adapter<z.infer<typeof configSchema>>;
