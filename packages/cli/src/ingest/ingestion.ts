import { ConnectionError, type SumeruClient } from "@sumeru/client";
import { type HistoryItem, messageOf, type PastConversation } from "@sumeru/core";
import { exitCodes } from "../exit-codes.ts";
import { stderr } from "../terminal/output.ts";
import type { Progress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/safe-text.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { deliver } from "./deliver.ts";

/** The house then reads and commits while this process parses. */
const lanes = 6;

export interface Tally {
  /** Those that gained turns. */
  sessions: number;
  turns: number;
  unchanged: number;
  purged: number;
  failed: number;
}

interface Ingestion {
  client: SumeruClient;
  checkpoint: Checkpoint;
  progress: Progress;
  isWanted(conversation: PastConversation): boolean;
}

export function reportUnread({ key }: HistoryItem, error: unknown): void {
  stderr.line(stderr.style.red(oneLine(`${key}: ${messageOf(error)}`)));
  process.exitCode = exitCodes.failed;
}

/** One item that cannot be read or is refused does not hold up the others. */
export async function ingestItems(agent: string, items: HistoryItem[], ingestion: Ingestion): Promise<Tally> {
  const { client, checkpoint, progress, isWanted } = ingestion;
  const tally: Tally = { sessions: 0, turns: 0, unchanged: 0, purged: 0, failed: 0 };
  // A fork holds the end of its source, which must reach the house after the start.
  const latest = new Map<string, Promise<unknown>>();
  let lastRead: Promise<unknown> = Promise.resolve();

  async function send(conversation: PastConversation): Promise<void> {
    const delivery = await deliver(client, agent, conversation);
    if (delivery === "purged") tally.purged++;
    if (typeof delivery === "string") return;
    checkpoint.witness(delivery.session, delivery.added > 0);
    tally[delivery.added > 0 ? "sessions" : "unchanged"]++;
    tally.turns += delivery.added;
  }

  function sendInOrder(conversation: PastConversation): Promise<void> {
    const next = () => send(conversation);
    const sent = latest.get(conversation.conversation)?.then(next, next) ?? next();
    latest.set(conversation.conversation, sent);
    return sent;
  }

  async function take(item: HistoryItem): Promise<void> {
    const reading = lastRead.then(item.read, item.read);
    lastRead = reading;
    const conversations = await reading;
    await Promise.all(conversations.filter(isWanted).map(sendInOrder));
    if (conversations.every(isWanted)) checkpoint.add(item);
  }

  const queue = items.values();
  async function lane(): Promise<void> {
    for (const item of queue) {
      try {
        if (checkpoint.has(item)) tally.unchanged++;
        else await take(item);
      } catch (error) {
        if (error instanceof ConnectionError) throw error;
        tally.failed++;
        reportUnread(item, error);
      }
      progress.done++;
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane));
  return tally;
}
