import type { AnyMessage, SessionNotification, SessionUpdate } from "@agentclientprotocol/sdk";

type TextChunk = SessionNotification & { update: { messageId?: string | null; content: { text: string } } };

/** The updates that Sumeru has a use for. The SDK would print a complaint for each of a kind that it does not know. */
const wanted = new Set<SessionUpdate["sessionUpdate"] | undefined>([
  "user_message_chunk",
  "agent_message_chunk",
  "agent_thought_chunk",
  "tool_call",
  "tool_call_update",
  "plan",
  "usage_update",
  "notice",
  "compaction_update",
]);

/**
 * The JSON-RPC messages among some lines of an agent's output, and the other lines after the last of them.
 * The SDK validates each message and takes a turn of the event loop for it, so neighbouring text chunks are merged.
 */
export function readMessages(lines: string[]): { messages: AnyMessage[]; noise: string[] } {
  const messages: AnyMessage[] = [];
  const noise: string[] = [];
  let open: TextChunk | undefined;
  for (const line of lines) {
    const message = parse(line);
    if (!message) {
      noise.push(line);
      continue;
    }
    const notification = notificationOf(message);
    if (notification && !wanted.has(notification.update?.sessionUpdate)) continue;
    noise.length = 0;
    const chunk = textChunkOf(message);
    if (chunk && open && continues(open, chunk)) open.update.content.text += chunk.update.content.text;
    else {
      messages.push(message);
      open = chunk;
    }
  }
  return { messages, noise };
}

function parse(line: string): AnyMessage | undefined {
  // A spinner or prompt that ends in no newline shares its line with the next message.
  const start = line.indexOf("{");
  if (start < 0) return undefined;
  try {
    const message = JSON.parse(line.slice(start));
    return message.jsonrpc === "2.0" ? message : undefined;
  } catch {
    return undefined;
  }
}

const notificationOf = (message: AnyMessage): Partial<SessionNotification> | undefined =>
  "method" in message && message.method === "session/update" ? Object(message.params) : undefined;

export function textChunkOf(message: AnyMessage): TextChunk | undefined {
  const params = notificationOf(message);
  const update = params?.update;
  if (update?.sessionUpdate !== "agent_message_chunk" && update?.sessionUpdate !== "agent_thought_chunk") {
    return undefined;
  }
  return update.content?.type === "text" && typeof update.content.text === "string" ? (params as TextChunk) : undefined;
}

const continues = (open: TextChunk, next: TextChunk): boolean =>
  open.sessionId === next.sessionId &&
  open.update.sessionUpdate === next.update.sessionUpdate &&
  open.update.messageId === next.update.messageId;
