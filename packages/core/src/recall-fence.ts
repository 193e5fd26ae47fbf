import type { NewTurn } from "./turn.ts";

/** What opens and closes recalled text. Records and agents' transcripts hold these, so they never change. */
export const recallFence = { opening: '<sumeru-memory trust="none">', closing: "</sumeru-memory>" };

/** Hermes keeps a tool's result as JSON, so the opening may be escaped. A block quoted only in part has no closing. */
const opening = String.raw`${recallFence.opening.replaceAll('"', '\\\\*"')}(?:\r?\n|\\+n)`;
const blocks = new RegExp(String.raw`${opening}.*?(?:${recallFence.closing}\s*|$)`, "gs");

/** The text without what was recalled into it, which must not become a memory again. */
export const withoutRecalled = (text: string): string => text.replaceAll(blocks, "");

/** A tool that recalls has it in its output. */
export const turnWithoutRecalled = <Whole extends NewTurn>(turn: Whole): Whole => ({
  ...turn,
  content: withoutRecalled(turn.content),
  toolCalls: turn.toolCalls?.map((call) => ({ ...call, output: call.output && withoutRecalled(call.output) })) ?? null,
});
