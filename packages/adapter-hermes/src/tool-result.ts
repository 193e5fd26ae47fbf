import type { AgentEvent } from "@sumeru/core";

type Result = Pick<Extract<AgentEvent, { type: "tool-update" }>, "output" | "isError" | "exitCode">;

/** Whether this is how Hermes answers a call that it does not run at all. */
export const isRejection = (result: string): boolean =>
  /^(Tool '.*' does not exist|Error: Invalid JSON arguments|Skipped: )/.test(result);

/** A stored tool message as the record keeps it. A command's output is unwrapped; any other is as the model saw it. */
export function resultOf(tool: string, content: string): Result {
  const parsed = parseJson(content);
  const { output, exit_code: code, error, success, ...rest } = Object(parsed);
  // -1 stands for a command that was never run.
  const exitCode = Number.isSafeInteger(code) && code >= 0 ? code : null;
  const isFault = isRejection(content) || content.startsWith("Error executing tool");
  const failed = Boolean(exitCode) || success === false || (Boolean(error) && !rest.content) || isFault;
  if (tool !== "terminal" || typeof output !== "string") return { output: withoutMark(content), isError: failed };
  try {
    const remarks = Object.keys(rest).length > 0 && JSON.stringify(rest);
    const fault = error && (typeof error === "string" ? error : JSON.stringify(error));
    return { output: [output, fault, remarks].filter(Boolean).join("\n"), isError: failed, exitCode };
  } catch {
    // It is nested too deeply to be written again.
    return { output: content, isError: failed, exitCode };
  }
}

/** Content that is a list of parts, such as a screenshot with its caption, is stored as JSON behind this mark. */
export const withoutMark = (content: string): string => content.replace(/^\0json:/, "");

/** The value, or the text itself if it is not JSON, as a model's arguments may not be. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
