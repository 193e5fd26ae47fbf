import { shorten, type Turn } from "@sumeru/core";
import type { Room } from "../sandbox/bubblewrap.ts";

/** One thing that an agent said or did, for reading and for comparing trials. The bundle holds it in full. */
export interface Step {
  kind: "task" | "note" | "reasoning" | "text" | "call";
  /** For a call, its input. */
  text: string;
  tool?: string;
  output?: string;
  isError?: boolean;
}

const mostLength = 6000;

/** Each room has a path of its own, which would make equal steps differ, so paths are given from the workspace or HOME. */
export function stepsOf(task: string, turns: readonly Turn[], room: Room): Step[] {
  const plain = (text: string): string =>
    shorten(text.replaceAll(room.workspace, ".").replaceAll(room.home, "~"), mostLength);
  const steps = turns.flatMap(({ role, content, reasoning, toolCalls }): Step[] => [
    ...(reasoning ? [{ kind: "reasoning" as const, text: plain(reasoning) }] : []),
    ...(content.trim()
      ? [{ kind: role === "assistant" ? ("text" as const) : ("note" as const), text: plain(content.trim()) }]
      : []),
    ...(toolCalls ?? []).map(({ tool, input, output, isError }) => ({
      kind: "call" as const,
      tool,
      text: plain(inputText(input)),
      output: plain(output ?? ""),
      isError: isError === true,
    })),
  ]);
  return [{ kind: "task", text: plain(task.trim()) }, ...steps];
}

/** A shell command is shown alone: the words that an agent puts beside it differ each time. */
function inputText(input: unknown): string {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  if ("command" in input && typeof input.command === "string" && !("path" in input)) return input.command;
  const lines = Object.entries(input).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return lines.join("\n");
}
