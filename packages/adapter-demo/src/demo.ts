import type { Adapter } from "@sumeru/core";
import { z } from "zod";
import { play } from "./demo-script.ts";

const configSchema = z.strictObject({
  model: z.string().optional().describe("Only named in the answer"),
  maxTurns: z.int().positive().optional(),
  delayMs: z.int().nonnegative().max(60_000).default(0).describe("A pause after each word, to watch it stream"),
});
export type DemoConfig = z.infer<typeof configSchema>;

/** An agent with no model behind it, which answers by the script in each message. It runs no command. */
const demo: Adapter<DemoConfig> = {
  configSchema,
  capabilities: { resume: true, streaming: true },
  inProcess: true,
  readsRecord: true,
  async createSession(context) {
    const closed = new AbortController();
    return {
      send: (content, run) => play(content, run, context, closed.signal),
      close: async () => closed.abort(),
    };
  },
};
export default demo;
