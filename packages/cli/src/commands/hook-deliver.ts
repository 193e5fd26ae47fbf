import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { readTranscript } from "@sumeru/adapter-claude-code/history";
import type { PastConversation } from "@sumeru/core";
import { connect } from "../connection/connect.ts";
import { deliver } from "../ingest/deliver.ts";
import { type HookInput, runHook } from "../memory/hook.ts";

const writeWaitMs = 1000;
/** Nobody else ends this process, and a house may never answer. */
const lifeMs = 300_000;

/** The whole transcript is read, so that what an outage or an interrupt left out is made up for. */
export default function deliverTranscript(): Promise<void> {
  setTimeout(() => process.exit(0), lifeMs).unref();
  return runHook(async (input) => {
    // A session that ends before its first prompt has none.
    if (!existsSync(input.transcript_path) && !input.last_assistant_message) return;
    const client = connect({});
    // Without a house, the transcript need not be read.
    await client.instance();
    for (const conversation of await written(input)) await deliver(client, "claude-code", conversation);
  });
}

/** Claude Code may call the Stop hook before its last response is in the file, or when the next has begun. */
async function written({ transcript_path: file, last_assistant_message }: HookInput): Promise<PastConversation[]> {
  if (last_assistant_message === undefined) return readTranscript(file, true);
  const ending = last_assistant_message.trim().slice(-20);
  for (const giveUpAt = Date.now() + writeWaitMs; ; await sleep(100)) {
    const conversations = existsSync(file) ? await readTranscript(file, false) : [];
    const last = conversations.at(-1)?.messages.at(-1);
    if ((last?.role === "assistant" && last.content.includes(ending)) || Date.now() > giveUpAt) return conversations;
  }
}
