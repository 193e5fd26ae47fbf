import type { Turn } from "@sumeru/core";
import type { Memories } from "@sumeru/memory";
import type { RecordedRun } from "../run/run.ts";
import { unlessAborted } from "../unless-aborted.ts";
import type { SessionLog } from "./session-log.ts";

/**
 * What goes before a message on a gateway with memory. The record notes which memories those were and keeps none of
 * their text, so that it is not handed over, recalled again, or left behind by a purge.
 */
export async function recallFor(message: string, run: RecordedRun, log: SessionLog, memories: Memories) {
  const { block, results } = await unlessAborted(memories.forMessage(log.sessionId, message), run.signal);
  if (!block) return "";
  const noted = results.map(({ id, sessionId, index, score }) => ({ id, sessionId, index, score }));
  await log.write({ event: "recall", runId: run.id, value: { memories: noted } });
  return `${block}\n\n`;
}

/** For an agent that reads its message from the record. */
export function withRecalled(turns: Iterable<Turn>, { index, text }: { index: number; text: string }): Iterable<Turn> {
  return {
    *[Symbol.iterator]() {
      for (const turn of turns) yield turn.index === index ? { ...turn, content: text + turn.content } : turn;
    },
  };
}
