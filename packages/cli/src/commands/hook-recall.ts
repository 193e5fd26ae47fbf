import { writeFileSync } from "node:fs";
import { recallDeadlineMs, runHook } from "../memory/hook.ts";
import { loopbackTransport } from "../memory/loopback-transport.ts";
import { openMemory } from "../memory/open-memory.ts";
import { shareOf } from "../memory/share-of.ts";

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

/** The block's paragraphs are its opening, its memories and its closing. */
function fitted(block: string): string {
  if (block.length <= longestContext) return block;
  const [opening = "", ...memories] = block.split("\n\n");
  const closing = memories.pop() ?? "";
  const share = shareOf(longestContext - opening.length - closing.length - 2 * (memories.length + 1), memories);
  return [opening, ...memories.map((memory) => memory.slice(0, share).toWellFormed()), closing].join("\n\n");
}
