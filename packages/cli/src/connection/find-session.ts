import type { Session, SumeruClient } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";

/** The session that a person names: by its id in any letter case, or as `last`. */
export async function findSession(client: SumeruClient, name: string, gateway?: string): Promise<Session> {
  if (name !== "last") return client.session(name.trim().replace(/^ses_(.*)/i, (_, id) => `ses_${id.toUpperCase()}`));
  const [latest] = (await client.search({ gateway, limit: 1 })).results;
  if (latest) return client.session(latest.id);
  throw new CommandError('There is no session yet. Begin one with `sumeru send GATEWAY "text"`.', "notFound");
}
