import type { PastMessage } from "@sumeru/core";
import { z } from "zod";
import { callsOf } from "./stored-calls.ts";
import { parseJson, resultOf, withoutMark } from "./tool-result.ts";

/** A row of Hermes's `messages`. */
export interface MessageRow {
  id: number;
  session_id: string;
  role: string;
  content: string | null;
  /** In seconds. */
  timestamp: number;
  tool_calls: string | null;
  tool_call_id: string | null;
  reasoning?: string | null;
  active?: number;
  compacted?: number;
}

const year2100 = Date.UTC(2100) / 1000;

type Call = NonNullable<PastMessage["toolCalls"]>[number];

/** `source` holds the rows of the session that this one branched from, and so begins with copies of. */
export function pastMessages(rows: MessageRow[], source: MessageRow[], hasEnded: boolean): PastMessage[] {
  const inherited = new Set(source.map(identityOf));
  const own = rows.findIndex((row) => !inherited.has(identityOf(row)));
  const messages: PastMessage[] = [];
  const waiting = new Map<string | null, Call>();
  let time = 0;
  for (const row of withoutCopies(rows, own < 0 ? rows.length : own)) {
    const { id, role, tool_calls: calls, tool_call_id: callId, reasoning } = row;
    const call = role === "tool" && waiting.get(callId);
    if (call && waiting.delete(callId)) Object.assign(call, resultOf(call.tool, row.content ?? ""));
    const content = textOf(row);
    if ((role !== "user" && role !== "assistant") || !(content || calls)) continue;
    const toolCalls = callsOf({ id, toolCalls: calls }).map(({ response, ...call }) => call);
    for (const call of toolCalls) waiting.set(call.id, call);
    // Rows that were written together share a millisecond, and the house tells messages apart by their times.
    time = Math.max(time + 1, row.timestamp < year2100 ? Math.round(row.timestamp * 1000) : 0);
    messages.push({ role, content, timestamp: new Date(time).toISOString(), reasoning, toolCalls });
  }
  const isRunning = messages.at(-1)?.toolCalls?.some(({ output }) => output === undefined);
  return isRunning && !hasEnded ? messages.slice(0, -1) : messages;
}

/** Rows that one statement wrote are a microsecond apart. */
const batchSeconds = 1e-5;

/**
 * Compaction writes the messages that it keeps a second time, in one batch or with their old times. Only that tells
 * such a copy from a "yes" that was said again. What the user took back with /undo or /retry is left out too.
 */
function withoutCopies(rows: MessageRow[], from: number): MessageRow[] {
  const archived = new Map<string, number[]>();
  return rows.filter((row, at) => {
    if (row.active === 0 && !row.compacted) return false;
    const identity = identityOf(row);
    const times = archived.get(identity);
    if (row.compacted || row.session_id !== rows.at(-1)?.session_id) {
      archived.set(identity, [...(times ?? []).slice(-20), row.timestamp]);
    }
    if (!times) return at >= from;
    const near = [...times, rows[at - 1]?.timestamp ?? 0, rows[at + 1]?.timestamp ?? 0];
    const isCopy = row.tool_calls || near.some((time) => Math.abs(time - row.timestamp) < batchSeconds);
    return !isCopy && at >= from;
  });
}

/** Compaction shortens the arguments and results of calls, so those are known by their ids. */
function identityOf(row: MessageRow): string {
  const [call] = callsOf({ id: row.id, toolCalls: row.tool_calls });
  return `${row.role} ${call?.id ?? row.tool_call_id ?? textOf(row)}`;
}

/** Compaction's summary, which is a message of its own or is joined to one that was kept, and its list of tasks. */
const summary =
  /^\[PRIOR CONTEXT — .*\n|\s*\[END OF PRIOR CONTEXT — [\s\S]*|^\[CONTEXT (COMPACTION|SUMMARY)[\s\S]*?(END OF CONTEXT SUMMARY.*\s*|$)|^\[Your active task list was preserved[\s\S]*/g;

const partsSchema = z.array(z.object({ type: z.string().optional(), text: z.string().nullish() }));

function textOf({ content }: MessageRow): string {
  const stored = withoutMark(content ?? "");
  const parts = stored === (content ?? "") ? undefined : partsSchema.safeParse(parseJson(stored)).data;
  return (parts?.map(({ type, text }) => text ?? `[${type}]`).join("\n\n") ?? stored).replaceAll(summary, "");
}
