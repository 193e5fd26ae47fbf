import type { Memory } from "@sumeru/client";
import { localTime } from "../terminal/format.ts";
import { type Output, stdout } from "../terminal/output.ts";
import { oneLine, safe } from "../terminal/safe-text.ts";
import { printTable } from "../terminal/table.ts";

const day = ({ timestamp }: Memory): string => localTime(timestamp).slice(0, 16);

/** Each with all of its text. */
export function printMemories(memories: Memory[]): void {
  const { cyan, dim } = stdout.style;
  const entries = memories.map((memory) => {
    const facts = [day(memory), memory.gateway, memory.role, memory.shortened && "in part"].filter(Boolean);
    const text = safe(memory.content)
      .trim()
      .replaceAll(/^(?=.)/gm, "  ");
    return `${cyan(oneLine(memory.id))}  ${dim(oneLine(facts.join(" · ")))}\n${text}`;
  });
  stdout.line(entries.join("\n\n"));
}

/** Each on one line. */
export function listMemories(memories: Memory[], output?: Output): void {
  printTable(
    memories,
    [
      { title: "MEMORY", cell: ({ id }) => id },
      { title: "WHEN", cell: day },
      { title: "ROLE", cell: ({ role }) => role },
      { title: "TEXT", cell: ({ content }) => content.slice(0, 300).toWellFormed(), shrinks: true },
    ],
    output,
  );
}
