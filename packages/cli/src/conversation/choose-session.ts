import { realpathSync } from "node:fs";
import { type Session, type SumeruClient, SumeruError } from "@sumeru/client";
import { type ClientOptions, folderFor } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { CommandError } from "../exit-codes.ts";
import type { Policy } from "./questions.ts";

export interface ConversationOptions extends ClientOptions {
  session?: string;
  continue?: boolean;
  model?: string;
  cwd?: string | false;
  permissions?: Policy;
  verbose?: boolean;
}

/** The session that the options continue, or null for a new one. */
export async function continuedSession(
  client: SumeruClient,
  gateway: string | undefined,
  options: ConversationOptions,
): Promise<Session | null> {
  if (options.continue && options.node && !options.cwd) {
    throw new CommandError("Name the folder on that node with --cwd, or use --session last.", "usage");
  }
  if (options.continue)
    return latestIn(client, (options.node && options.cwd) || realpathSync(options.cwd || "."), gateway);
  if (options.session === undefined) return null;
  const session = await findSession(client, options.session, gateway);
  if (gateway === undefined || gateway === session.gateway) return session;
  const wayOut = `Move the conversation with \`sumeru fork ${session.id} --gateway ${gateway}\`.`;
  throw new CommandError(`That session is on ${session.gateway}, not ${gateway}. ${wayOut}`, "usage");
}

export async function newSession(
  client: SumeruClient,
  gateway: string,
  options: ConversationOptions,
): Promise<Session> {
  const { node, fleet, cwd = node || fleet ? false : ".", model } = options;
  const config = { cwd: cwd === false ? undefined : folderFor(options, cwd), model };
  return (fleet ? client.createInFleet(gateway, config) : client.createSession(gateway, config)).catch((error) => {
    if (!(error instanceof SumeruError && error.code === "invalid_cwd")) throw error;
    const wayOut = "Name a folder on the house's machine with --cwd, or leave the choice to the house with --no-cwd.";
    throw new SumeruError(error.code, `${error.message}\n${wayOut}`);
  });
}

export async function missingGateway(client: SumeruClient): Promise<never> {
  const ready = (await client.gateways()).filter(({ status }) => status === "ready").map(({ name }) => name);
  throw new CommandError(`Name a gateway, or a session with --session. Ready: ${ready.join(", ") || "none"}.`, "usage");
}

async function latestIn(client: SumeruClient, folder: string, gateway: string | undefined): Promise<Session> {
  for (let offset = 0; ; ) {
    const { results } = await client.search({ folder, gateway, offset });
    const latest = results.find(({ config, status }) => config.cwd === folder && status !== "closed");
    if (latest) return latest;
    if (results.length === 0) {
      throw new CommandError(`No open session works in ${folder}. Begin one without --continue.`, "notFound");
    }
    offset += results.length;
  }
}
