import type { Block } from "./protocol.ts";

/** What Claude Code and its editor extensions add to a prompt, each as a block of its own. */
const addition = /^<(system-reminder|ide_\w+)>/;
/** What Claude Code writes in the user's role. */
const notice = /^(<(local-command-\w+|bash-\w+|task-notification)>|\[Request interrupted by user)/;

/** A transcript's user message as the person typed it, or a system message if nobody did. */
export function typedMessage(content: string | Block[]): { role: "user" | "system"; content: string } | null {
  const parts = typeof content === "string" ? [content] : content.map(textOf).filter((part) => !addition.test(part));
  const text = parts.join("\n\n");
  if (!text.trim()) return null;
  if (notice.test(text)) return { role: "system", content: text };
  const command = /^<command-(name|message)>/.test(text) && /<command-name>(.*?)<\/command-name>/.exec(text)?.[1];
  if (!command) return { role: "user", content: text };
  const words = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "";
  return { role: "user", content: `${command} ${words}`.trim() };
}

const textOf = (block: Block): string => (block.type === "text" ? block.text : `[${block.type}]`);
