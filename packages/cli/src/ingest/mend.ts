// The house refuses a whole request for one wrong field, and a history may have been damaged or edited by hand.
// This does without the schemas, since a hook that runs after every answer cannot wait for zod to load.
import type { PastMessage } from "@sumeru/core";

type Call = NonNullable<PastMessage["toolCalls"]>[number];

/** In the record's own form, if the house would take it. */
const timeIn = (value: unknown): string | undefined =>
  /^(19[7-9]|20\d)\d-/.test(textIn(value) ?? "") ? (new Date(value as string).toJSON() ?? undefined) : undefined;

const textIn = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** A field that cannot be right is left out. A message without a time follows the one before it. */
export function mended(messages: PastMessage[]): PastMessage[] {
  let latest = messages.map(({ timestamp }) => timeIn(timestamp)).find(Boolean) ?? new Date(0).toJSON();
  return messages.map(({ role, content, timestamp, reasoning, toolCalls }) => {
    latest = timeIn(timestamp) ?? new Date(Date.parse(latest) + 1).toJSON();
    return {
      role,
      content: textIn(content) ?? "",
      timestamp: latest,
      reasoning: textIn(reasoning),
      toolCalls: toolCalls?.map(mendedCall),
    };
  });
}

function mendedCall({ id, tool, input, output, isError, exitCode, durationMs }: Call): Call {
  return {
    id: textIn(id),
    tool: textIn(tool) ?? "unknown",
    input: canBeWritten(input) ? input : "[nested too deeply to record]",
    output: textIn(output),
    isError: typeof isError === "boolean" ? isError : null,
    exitCode: Number.isSafeInteger(exitCode) ? exitCode : null,
    durationMs,
  };
}

function canBeWritten(value: unknown): boolean {
  try {
    JSON.stringify(value);
    return true;
  } catch {
    return false;
  }
}
