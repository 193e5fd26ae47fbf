import { readFileSync, statSync } from "node:fs";
import type { ToolResult, UserFrame } from "./protocol.ts";

const maxSavedOutputBytes = 8 * 2 ** 20;

interface ToolOutcome {
  id: string;
  output: string;
  isError: boolean;
  exitCode: number | null;
}

export function toolOutcomes({ message: { content }, tool_use_result }: UserFrame): ToolOutcome[] {
  const results = typeof content === "string" ? [] : content.filter((block) => block.type === "tool_result");
  return results.map((result) => {
    const shown = textOf(result);
    // Only a failure states its code. A success may be grep's 1, so it is not taken for 0.
    const code = result.is_error ? /^Exit code (\d+)\b/.exec(shown)?.[1] : undefined;
    return {
      id: result.tool_use_id,
      output: savedOutput(tool_use_result?.persistedOutputPath) ?? shown,
      isError: result.is_error ?? false,
      exitCode: code ? Number(code) : null,
    };
  });
}

const textOf = ({ content = "" }: ToolResult): string =>
  typeof content === "string" ? content : content.map(({ type, text }) => text ?? `[${type}]`).join("\n");

/** Claude Code puts long output in a file, which it deletes in time, and shows the model only its start. */
function savedOutput(path: string | undefined): string | null {
  try {
    if (!path) return null;
    // A pipe or a device has the size 0, and no end.
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxSavedOutputBytes ? readFileSync(path, "utf8") : null;
  } catch {
    return null;
  }
}
