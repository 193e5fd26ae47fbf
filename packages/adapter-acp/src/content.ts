import type { ContentBlock, Diff, ToolCallContent } from "@agentclientprotocol/sdk";

/** The record holds text, so media are only named. */
export function textOfBlock(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `[${block.name}](${block.uri})`;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[${block.resource.uri}]`;
    default:
      return `[${block.type}: ${block.mimeType}]`;
  }
}

/** A terminal's text is not in here: it comes in the updates' `_meta`. */
export function textOfContent(content: ToolCallContent[]): string {
  const parts = content.flatMap((part) => {
    if (part.type === "content") return textOfBlock(part.content);
    return part.type === "diff" ? unifiedDiff(part) : [];
  });
  return parts.join("\n");
}

/** One hunk, from the first line that differs to the last. Agents send whole files, however small the edit. */
function unifiedDiff({ path, oldText, newText }: Diff): string {
  const [before = [], after = []] = [oldText ?? "", newText].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const side = (sign: string, lines: string[]) => {
    const changed = lines.slice(head, lines.length - tail);
    const text = changed.map((line) => sign + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`));
    return { range: `${sign}${changed.length ? head + 1 : head},${changed.length}`, text: text.join("") };
  };
  const [removed, added] = [side("-", before), side("+", after)];
  const from = typeof oldText === "string" ? path : "/dev/null";
  return `--- ${from}\n+++ ${path}\n@@ ${removed.range} ${added.range} @@\n${removed.text}${added.text}`;
}
