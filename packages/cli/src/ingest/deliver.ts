import { ProjectMemory, type Session, type SumeruClient, SumeruError } from "@sumeru/client";
import type { PastConversation, PastMessage } from "@sumeru/core";
import { Secrets } from "@sumeru/server/secrets";
import { secretsIn } from "@sumeru/server/variables";
import { batchesOf } from "./batches.ts";
import { mended } from "./mend.ts";

type Delivery = { session: Session; added: number } | "unanswered" | "purged";

/** The house knows only its own secrets. An agent outside it has those of this environment. */
const secrets = new Secrets(secretsIn(process.env));
const masked = (message: PastMessage): PastMessage => secrets.maskData(message) as PastMessage;

/** Gives the house what it lacks of a conversation. It may be called again, also from two processes at once. */
export async function deliver(client: SumeruClient, agent: string, past: PastConversation): Promise<Delivery> {
  const { project, conversation } = past;
  const messages = mended(past.messages);
  if (!messages.some(({ role }) => role === "assistant")) return "unanswered";
  const memory = new ProjectMemory(client, project);
  const send = async (from: number, to?: number): Promise<Session | undefined> => {
    let session: Session | undefined;
    for (const batch of batchesOf(messages.slice(from, to).map(masked))) {
      session = await memory.capture({ conversation, agent, messages: batch });
    }
    return session;
  };
  try {
    // The reply to the first message says how far the house has got.
    const before = (await send(0, 1)) as Session;
    const isInStep = messages[before.turns - 1]?.timestamp === before.lastActiveAt;
    const session = (await send(isInStep ? before.turns : 1)) ?? before;
    const isNew = before.turns === 1 && session.turns > 1;
    return { session, added: session.turns - (isNew ? 0 : before.turns) };
  } catch (error) {
    if (error instanceof SumeruError && error.code === "session_not_found") return "purged";
    throw error;
  }
}
