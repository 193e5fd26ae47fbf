// The rule for automatic recall, the same for the house's sessions and for agents outside it.
import { isSlashCommand, type Reply, type Session } from "@sumeru/core";
import type { Scope } from "@sumeru/store";
import { type Backend, endsWithin, type Surroundings } from "./backend.ts";
import { blockOf, longestMemory, mostMemories } from "./block.ts";
import { faultOf } from "./service.ts";

export type Recollection = Omit<Reply<"recall-block">, "project">;
export const nothing: Recollection = { block: "", results: [] };

const contextMessages = 3;

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const words = new RegExp(String.raw`[${unspaced}]|[\p{L}\p{N}][^\s${unspaced}]{0,999}`, "gu");

/** It has three words or more, and is no slash command. */
export function deservesRecall(message: string): boolean {
  const [, , third] = message.matchAll(words);
  return third !== undefined && !isSlashCommand(message);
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
    const latest = session ? store.memory.latestMessages(session.id, contextMessages + 1) : [];
    const recalling = backend.recall(scope, {
      text,
      context: latest.filter((earlier) => earlier !== text).slice(0, contextMessages),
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
    logger.warn({ sessionId: session?.id, cause: faultOf(error) }, "recall failed, so the message goes on without it");
    return nothing;
  }
}
