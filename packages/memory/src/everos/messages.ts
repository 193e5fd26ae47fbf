// Turns as EverOS's messages.
import type { Turn } from "@sumeru/core";
import type { Message } from "./api.ts";

const mostMessages = 50;
/** About 12,000 tokens. */
const mostBytes = 48_000;
const longestToolText = 2000;
/** With these, a stretch stays within the 500 messages that EverOS takes at once. */
const mostCalls = 200;

const cut = (text: string, most: number) => (text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text);

/** The messages of one stretch, in the making. The same turns always give the same messages. */
export class StretchMessages {
  #count = 0;
  #bytes = 0;
  #time = 0;

  constructor(private readonly senders: { user: string; agent: string }) {}

  get isFull(): boolean {
    return this.#count >= mostMessages || this.#bytes >= mostBytes;
  }

  add(turn: Turn): Message[] {
    return this.#untimed(turn).map((message) => {
      this.#count++;
      this.#bytes += Buffer.byteLength(message.content + JSON.stringify(message.tool_calls ?? ""));
      // EverOS sorts by time, and takes two messages of one time from different requests for the same.
      this.#time = Math.max(this.#time + 1, Date.parse(turn.timestamp));
      return { ...message, timestamp: this.#time };
    });
  }

  /** The start of a turn from before the stretch. */
  repeat(turn: Turn): Message[] {
    return this.add({ ...turn, content: cut(turn.content, longestToolText), toolCalls: null });
  }

  #untimed({ role, content: whole, toolCalls, index }: Turn): Omit<Message, "timestamp">[] {
    const content = cut(whole, mostBytes);
    const calls = (toolCalls ?? []).slice(0, mostCalls).map((call, at) => ({ ...call, id: `call_${index}_${at}` }));
    if (role === "system" || (!content.trim() && calls.length === 0)) return [];
    if (role === "user") return [{ sender_id: this.senders.user, role, content }];
    const sender_id = this.senders.agent;
    const tool_calls = calls.map(({ id, tool: name, input }) => {
      const json = JSON.stringify(input);
      const text = json.length > longestToolText ? JSON.stringify({ start: cut(json, longestToolText) }) : json;
      return { id, type: "function", function: { name, arguments: text } } as const;
    });
    return [
      { sender_id, role, content, ...(calls.length > 0 && { tool_calls }) },
      ...calls.map(
        ({ id, output }) =>
          ({ sender_id, role: "tool", content: cut(output ?? "", longestToolText), tool_call_id: id }) as const,
      ),
    ];
  }
}
