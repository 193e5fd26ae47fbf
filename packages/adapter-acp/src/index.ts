import { unlessInstalled } from "@sumeru/adapter-kit";
import type { Adapter, SessionContext } from "@sumeru/core";
import { type AcpConfig, configSchema } from "./config.ts";
import { home } from "./home.ts";
import type { AcpSession } from "./session.ts";
import { limitTurns } from "./turn-limit.ts";

export { type AcpConfig, configSchema } from "./config.ts";
export { withoutRenewal } from "./renewal.ts";
export type { AcpSession } from "./session.ts";
export { readState } from "./state.ts";
export { limitTurns };

/** The SDK's schemas take time and memory to build, so a house that starts no ACP agent never loads them. */
export async function startAcpSession(context: SessionContext<AcpConfig>): Promise<AcpSession> {
  return (await import("./session.ts")).startSession(context);
}

export default {
  configSchema,
  capabilities: { resume: true, streaming: true },
  unavailable: unlessInstalled("Install it"),
  home,
  createSession: async (context) => limitTurns(await startAcpSession(context), context.config.maxTurns),
} satisfies Adapter<AcpConfig>;
