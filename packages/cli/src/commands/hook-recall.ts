import { writeFileSync } from "node:fs";
import { recallDeadlineMs, runHook } from "../memory/hook.ts";
import { loopbackTransport } from "../memory/loopback-transport.ts";
import { openMemory } from "../memory/open-memory.ts";

/** Claude Code puts a longer context in a file, and gives the model only its start. */
const longestContext = 10_000;

export default function recall(): Promise<void> {
  return runHook(async ({ prompt = "", session_id: conversation, cwd }) => {
    // `cwd` follows the agent's own `cd`.
    const memory = openMemory({ project: process.env.CLAUDE_PROJECT_DIR || cwd }, loopbackTransport);
    const { block } = await memory.forPrompt(prompt, { conversation, signal: AbortSignal.timeout(recallDeadlineMs) });
    if (!block) return;
    const hookSpecificOutput = { hookEventName: "UserPromptSubmit", additionalContext: fitted(block) };
    writeFileSync(1, JSON.stringify({ hookSpecificOutput }));
  });
}

/** The block's paragraphs are its opening, its memories and its closing. Each memory keeps an equal share. */
function fitted(block: string): string {
  if (block.length <= longestContext) return block;
  const [opening = "", ...memories] = block.split("\n\n");
  const closing = memories.pop() ?? "";
  const share = Math.floor((longestContext - opening.length - closing.length) / memories.length) - 4;
  return [opening, ...memories.map((memory) => memory.slice(0, share).toWellFormed()), closing].join("\n\n");
}
