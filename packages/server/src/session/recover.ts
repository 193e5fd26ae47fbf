import { type ToolCall, textTurn } from "@sumeru/core";
import type { LogEntry, RunRecord, Store } from "@sumeru/store";
import { unfinishedCall } from "../run/open-turn.ts";
import { eventsOfRun } from "./follow.ts";

export const interruptedMessage = "The server stopped during this run. Send another message to continue the session.";

interface OpenRun {
  /** Its message, if that was sent with `queue` and never left it. */
  queued: string | null;
  /** What closes it, if it is not to run. */
  closing: LogEntry[];
}

/** Reads what became of a run that the last server left open. */
export function inspectOpenRun(store: Store, { sessionId, runId, firstEventId }: RunRecord): OpenRun {
  let queued: string | null = null;
  let calls: ToolCall[] = [];
  for (const event of eventsOfRun(store, sessionId, runId, firstEventId)) {
    if (event.event === "queued" && !event.value.held) queued = event.value.content;
    if (event.event === "tool") calls.push(unfinishedCall(event.value));
    if (event.event === "turn") [queued, calls] = [null, []];
  }
  const closing: LogEntry[] = [{ event: "error", runId, value: { error: "interrupted", message: interruptedMessage } }];
  // The open turn's text died with the server, but history, search and handover should show what it had begun to run.
  if (calls.length > 0) {
    closing.unshift({ event: "turn", runId, value: { ...textTurn("assistant", ""), toolCalls: calls, partial: true } });
  }
  return { queued, closing };
}
