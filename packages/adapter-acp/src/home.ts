import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentHome, Launch } from "@sumeru/core";
import type { AcpConfig } from "./config.ts";
import { withoutRenewal } from "./renewal.ts";

/** ACP does not say where an agent keeps what it knows, so the gateway's config must. */
export function home({ home }: AcpConfig, { env }: Launch): AgentHome | undefined {
  if (!home) return undefined;
  const files = home.login.map((to) => ({ from: join(env.HOME ?? homedir(), to), to, keep: withoutRenewal }));
  return { ...home, memorySeparator: "\n\n", overrides: [], login: { files, env: /(?!)/ } };
}
