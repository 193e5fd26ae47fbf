import type { PastConversation, PastMessage, ToolCall } from "@sumeru/core";
import type { Block, Session } from "./harness.ts";

/** None for a subagent, whose prompts no person wrote. */
export const projectOf = ({ header }: Session): string | undefined => (header.origin ? undefined : header.cwd);

export function conversationOf(session: Session): PastConversation | undefined {
  const project = projectOf(session);
  if (!project) return undefined;
  const messages: PastMessage[] = [];
  const calls = new Map<string, Partial<ToolCall>>();
  // Compaction's events replace earlier ones, and only messages have this field.
  const said = session.events.slice(session.header.seedLength).filter(({ surfaceOp }) => surfaceOp === "append");
  for (const event of said) {
    const timestamp = new Date(event.time).toISOString();
    if (event.type === "user/message") {
      if (event.data.source.kind === "user") messages.push({ role: "user", content: textOf(event.data), timestamp });
      continue;
    }
    const { message } = event.data;
    const toolCalls = [];
    for (const block of message.content) {
      if (block.type === "tool-call") toolCalls.push({ id: block.id, tool: block.name, input: inputOf(block) });
      else if (block.type === "tool-result") {
        Object.assign(calls.get(block.toolCallId) ?? {}, { output: textOf(block), isError: block.isError });
      }
    }
    if (event.type === "tool/result") continue;
    for (const call of toolCalls) calls.set(call.id, call);
    const reasoning = blocksOf(message, "reasoning");
    messages.push({ role: "assistant", content: textOf(message), timestamp, reasoning, toolCalls });
  }
  return { project, conversation: session.header.id, messages };
}

const blocksOf = ({ content }: { content: Block[] }, type: "text" | "reasoning"): string =>
  content.flatMap((block) => (block.type === type ? block.text : [])).join("\n\n");

export const textOf = (message: { content: Block[] }): string => blocksOf(message, "text");

/** A model's arguments may not be JSON. */
function inputOf(call: { arguments: string }): unknown {
  try {
    return JSON.parse(call.arguments);
  } catch {
    return call.arguments;
  }
}
