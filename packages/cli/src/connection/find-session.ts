import type { Session, SumeruClient } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";

/** The session that a person names: by its id in any letter case, or as `last`. */
export async function findSession(client: SumeruClient, name: string, gateway?: string): Promise<Session> {
  return client.session(await sessionIdOf(client, name, gateway));
}

/** For a session that may have moved away, whose address then refuses. */
export async function sessionIdOf(client: SumeruClient, name: string, gateway?: string): Promise<string> {
  if (name !== "last") return name.trim().replace(/^ses_(.*)/i, (_, id) => `ses_${id.toUpperCase()}`);
  const [latest] = (await client.search({ gateway, limit: 1 })).results;
  if (latest) return latest.id;
  throw new CommandError('There is no session yet. Begin one with `sumeru send GATEWAY "text"`.', "notFound");
}
