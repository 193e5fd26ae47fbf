import { recallFence } from "@sumeru/core";

/** What closes the text that the house puts before a message: a handover, and what was recalled. */
const closings = ["</conversation>", recallFence.closing];

/**
 * A message as Claude Code is given it. It attaches the file of each `@path` in the last block, and asks no permission
 * for that. So recorded text, which may quote any web page, goes in a block before it.
 */
export function contentOf(message: string): string | { type: "text"; text: string }[] {
  const end = Math.max(...closings.map((closing) => message.lastIndexOf(closing)));
  if (end < 0 || !message.slice(0, end).trim() || message.startsWith("/")) return message;
  // The closing goes with the last block, where a slash command would run and the rest be dropped.
  return [message.slice(0, end), message.slice(end)].map((text) => ({ type: "text", text }));
}
