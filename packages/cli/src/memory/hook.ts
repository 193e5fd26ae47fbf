import { readSync } from "node:fs";
import { messageOf } from "@sumeru/core";

/** A prompt then goes on without recall, as it does in the house. */
export const recallDeadlineMs = 5000;

/** What Claude Code gives a hook on stdin. */
export interface HookInput {
  session_id: string;
  transcript_path: string;
  cwd: string;
  prompt?: string;
  last_assistant_message?: string;
}

/** A hook always exits with 0: Claude Code shows any other status as an error, and takes 2 as a veto. */
export async function runHook(work: (input: HookInput) => Promise<void>): Promise<void> {
  try {
    await work(JSON.parse(await readInput()));
  } catch (error) {
    console.error(`Sumeru: ${messageOf(error)}`);
  }
}

/** A stream takes far longer to set up than a read, so it is only for what has not yet arrived in a non-blocking pipe. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    do {
      const chunk = Buffer.allocUnsafe(2 ** 16);
      chunks.push(chunk.subarray(0, readSync(0, chunk)));
    } while (chunks.at(-1)?.length);
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
