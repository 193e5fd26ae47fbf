// The rule for automatic recall, the same for the house's sessions and for agents outside it.
import { messageOf, type Reply, type Session } from "@sumeru/core";
import type { Scope, Store } from "@sumeru/store";
import { type Backend, endsWithin, type Surroundings } from "./backend.ts";
import { blockOf, longestMemory, mostMemories } from "./block.ts";

export type Recollection = Omit<Reply<"recall-block">, "project">;
export const nothing: Recollection = { block: "", results: [] };

const contextMessages = 3;
/** How far back in a session those are looked for. */
const contextTurns = 60;

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const words = new RegExp(String.raw`[${unspaced}]|[\p{L}\p{N}][^\s${unspaced}]{0,999}`, "gu");
/** An agent reads `/compact` as a command only at the very start of a message. */
const command = /^\s*\/[\w:-]+(\s|$)/;

/** It has three words or more, and is no slash command. */
export function deservesRecall(message: string): boolean {
  const [, , third] = message.matchAll(words);
  return third !== undefined && !command.test(message);
}

/** It fails open: a message is worth more than its memories. */
export async function recollect(
  { store, settings, secrets, logger }: Surroundings,
  backend: Backend,
  { scope, message, session }: { scope: Scope; message: string; session: Session | null },
): Promise<Recollection> {
  if (!deservesRecall(message)) return nothing;
  const { method, timeoutMs } = settings;
  try {
    const text = secrets.mask(message);
    const recalling = backend.recall(scope, {
      text,
      context: session ? earlierMessages(store, session, text) : [],
      exceptSession: session?.id,
      limit: mostMemories,
      longest: longestMemory,
      onlyRelevant: true,
      method,
      patienceMs: Math.ceil(0.6 * timeoutMs),
    });
    if (!(await endsWithin(timeoutMs, recalling))) throw new Error(`It took more than ${timeoutMs} ms.`);
    const results = await recalling;
    return { block: blockOf(results), results };
  } catch (error) {
    logger.warn(
      { sessionId: session?.id, cause: messageOf(error) },
      "recall failed, so the message goes on without it",
    );
    return nothing;
  }
}

/** The latest first. */
function earlierMessages(store: Store, { id, turns }: Session, message: string): string[] {
  const messages: string[] = [];
  for (const { role, content } of store.turns(id, Math.max(0, turns - contextTurns))) {
    if (role === "user" && content !== message) messages.unshift(content);
  }
  return messages.slice(0, contextMessages);
}
