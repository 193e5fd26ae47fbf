import type { EventValue, ToolCall } from "@sumeru/client";
import { counted, duration } from "../terminal/format.ts";
import type { Output } from "../terminal/output.ts";
import { escaped, oneLine, safe } from "../terminal/safe-text.ts";
import { fit } from "../terminal/width.ts";

const briefLines = 3;
const briefColumns = 160;
/** The field that says most about a call, in the tools of the agents we know. */
const tellingFields = ["command", "pattern", "query", "file_path", "filePath", "path", "url", "description", "text"];

export function toolStart({ tool, input }: EventValue<"tool">, { style, columns }: Output, whole: boolean): string {
  const name = oneLine(tool);
  if (whole) return `${style.cyan("●")} ${style.bold(name)}\n${style.dim(wholeInput(input))}`;
  const line = fit(`${name} ${oneLine(gist(input))}`, Math.min(columns, briefColumns) - 2);
  return `${style.cyan("●")} ${style.bold(line.slice(0, name.length))}${line.slice(name.length)}`;
}

/** Null when there is nothing to tell. `named` is for a result that does not follow its own call. */
export function toolResult(call: ToolCall, { style, columns }: Output, whole: boolean, named: boolean): string | null {
  const text = safe(call.output ?? "").trimEnd();
  const all = text === "" ? [] : text.split("\n");
  const room = Math.min(columns, briefColumns) - 4;
  const lines = whole ? all : all.slice(0, briefLines).map((line) => fit(line.replaceAll("\t", "  "), room));
  const facts = [
    lines.length < all.length && counted(all.length - lines.length, "more line"),
    call.isError && (call.exitCode ? `exit code ${call.exitCode}` : "failed"),
    call.durationMs !== null && call.durationMs >= 1000 && duration(call.durationMs),
  ].filter(Boolean);
  if (facts.length > 0) lines.push(`(${facts.join(", ")})`);
  if (lines.length === 0) return null;
  if (named) lines.unshift(fit(oneLine(`${call.tool} ${gist(call.input)}`), room));
  return (call.isError ? style.red : style.dim)(`  └ ${lines.join("\n    ")}`);
}

/** Every character of a call's input, indented, since a person may be about to approve it. */
export function wholeInput(input: unknown): string {
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? null));
  const fields = isRecord(input)
    ? Object.entries(input).map(([name, value]) => `${name}: ${asText(value)}`)
    : [asText(input)];
  return fields.map((field) => `    ${escaped(field).replaceAll("\n", "\n      ")}`).join("\n");
}

function gist(input: unknown): string {
  const telling = isRecord(input) ? tellingFields.map((name) => input[name]) : [input];
  const text = telling.find((value) => typeof value === "string") ?? (input ? JSON.stringify(input) : "");
  return text.slice(0, briefColumns * 8);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
