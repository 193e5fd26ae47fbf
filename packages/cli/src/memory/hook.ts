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
    let input = "";
    for await (const text of process.stdin.setEncoding("utf8")) input += text;
    await work(JSON.parse(input));
  } catch (error) {
    console.error(`Sumeru: ${messageOf(error)}`);
  }
}
