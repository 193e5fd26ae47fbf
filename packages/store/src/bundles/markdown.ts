import type { Session, StoredEvent, ToolCall, Turn } from "@sumeru/core";

/** Text that stays text inside a line of Markdown. */
const inline = (text: string) => text.replaceAll(/\s+/g, " ").replaceAll(/[\\`*_[\]<>&#|~]/g, "\\$&");

export function markdownHeading({ id, title, gateway, createdAt }: Session): string {
  return `# ${inline(title ?? id)}\n\nSession \`${id}\` on ${inline(gateway)}, started ${createdAt}.\n`;
}

/** What a reader sees of an event, which for most is nothing. A tool's input and output are cut at `longest`. */
export function markdownOf(event: StoredEvent, longest = Number.POSITIVE_INFINITY): string {
  const blocks = blocksOf(event, longest).filter(Boolean);
  return blocks.map((block) => `\n${block}\n`).join("");
}

function blocksOf({ event, value }: StoredEvent, longest: number): string[] {
  switch (event) {
    case "turn":
      return turnBlocks(value, longest);
    case "permission":
      return value.decision ? [`*Permission for ${inline(value.tool)}: ${value.decision}.*`] : [];
    case "error":
      return [`*The run failed (${inline(value.error)}):* ${inline(value.message)}`];
    case "suspend":
      return ["*The run timed out, and was suspended.*"];
    default:
      return [];
  }
}

function turnBlocks({ index, role, timestamp, partial, reasoning, content, toolCalls }: Turn, longest: number) {
  return [
    `## ${index}. ${role}, ${timestamp}${partial ? " (cut short)" : ""}`,
    reasoning ? `Reasoning:\n\n${fenced(reasoning)}` : "",
    prose(content),
    ...(toolCalls ?? []).flatMap((call) => callBlocks(call, longest)),
  ];
}

function callBlocks({ tool, input, output, isError, exitCode }: ToolCall, longest: number): string[] {
  const cut = (text: string) =>
    text.length > longest
      ? `${text.slice(0, longest).toWellFormed()}\n… ${text.length - longest} more characters`
      : text;
  return [
    `### Tool: ${inline(tool)}${isError ? " (failed)" : ""}${exitCode ? `, exit code ${exitCode}` : ""}`,
    input === null ? "" : fenced(cut(JSON.stringify(input, null, 2)), "json"),
    output ? fenced(cut(output)) : "",
  ];
}

/** A message is Markdown already. One that could hold live HTML, or leaves a code block open, is shown as text. */
function prose(text: string): string {
  const outsideCode = text.replaceAll(/^```[\w+#-]*\n(?:(?!```|~~~).)*?\n```$/gms, "");
  return /<[a-z!?/]|```|~~~/i.test(outsideCode) ? fenced(text) : text;
}

function fenced(text: string, language = "text"): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text.endsWith("\n") ? text : `${text}\n`}${fence}`;
}
