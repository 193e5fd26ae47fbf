import { isAbsolute, sep } from "node:path";
import type { PastConversation, PastMessage, ToolCall } from "@sumeru/core";
import type { Block, UserFrame } from "./protocol.ts";
import { toolOutcomes } from "./tool-result.ts";
import { typedMessage } from "./typed-message.ts";

/** What is read of a transcript's line. One model response takes a line for each of its blocks. */
interface Entry {
  type: string;
  uuid: string;
  timestamp: string;
  cwd: string;
  message?: { id?: string; model?: string; content: string | Block[]; stop_reason?: string | null };
  attachment?: { type: string; prompt: string | Block[] };
  toolUseResult?: UserFrame["tool_use_result"];
  sessionId?: string;
  /** In a fork, one of these two names the session that a response was copied from. */
  requestSessionId?: string;
  forkedFrom?: { sessionId: string };
  attributionPlugin?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
}

type Call = Pick<ToolCall, "id" | "tool" | "input"> & Partial<ToolCall>;

interface Response {
  id: string | undefined;
  message: PastMessage & { toolCalls: Call[] };
  isWhole: boolean;
}

/** The plugin's commands answer with what was recalled, which must not become a memory again. */
const pluginName = "sumeru";

/** Gathers a transcript's lines into messages: what a person typed, and one for each model response. */
export class Transcript {
  readonly #conversations = new Map<string, PastConversation>();
  readonly #seen = new Set<string>();
  readonly #calls = new Map<string, Call>();
  /** Only the response that follows says which session these belong to. */
  #unanswered: PastMessage[] = [];
  #response: Response | undefined;
  #folder = "";
  #isRecalling = false;

  constructor(private readonly sessionId: string) {}

  add(line: string): void {
    const entry = parseEntry(line);
    // Compaction may write the lines that it keeps a second time.
    if (!entry || entry.isSidechain || entry.isMeta || entry.isCompactSummary || this.#seen.has(entry.uuid)) return;
    this.#seen.add(entry.uuid);
    const { type, message, attachment, toolUseResult: tool_use_result } = entry;
    if (attachment?.type === "queued_command") this.#typed(entry, attachment.prompt);
    else if (type === "assistant" && message) this.#respond(entry, message);
    else if (type === "user" && message) {
      const outcomes = toolOutcomes({ type, message, tool_use_result, parent_tool_use_id: null });
      for (const outcome of outcomes) Object.assign(this.#calls.get(outcome.id) ?? {}, outcome);
      if (outcomes.length === 0) this.#typed(entry, message.content);
    }
  }

  /** More than one for a fork, whose copied part stays its source's, and for a session resumed in another folder. */
  conversations(hasEnded: boolean): PastConversation[] {
    this.#file(this.sessionId);
    const growing = hasEnded || this.#response?.isWhole ? undefined : this.#response?.message;
    return [...this.#conversations.values()].map(({ messages, ...conversation }) => ({
      ...conversation,
      messages: growing && messages.includes(growing) ? messages.slice(0, messages.indexOf(growing)) : messages,
    }));
  }

  #typed({ cwd, timestamp }: Entry, content: string | Block[]): void {
    const typed = typedMessage(content);
    if (!typed) return;
    // The agent's own `cd` stays below the folder where it was started.
    if (!this.#folder || !(cwd + sep).startsWith(this.#folder + sep)) {
      this.#file(this.sessionId);
      this.#folder = cwd;
    }
    if (typed.role === "user") this.#isRecalling = typed.content.startsWith(`/${pluginName}:`);
    if (this.#isRecalling) return;
    this.#unanswered.push({ ...typed, timestamp });
    this.#response = undefined;
  }

  #respond(entry: Entry, { id, model, content, stop_reason }: NonNullable<Entry["message"]>): void {
    // A synthetic response is Claude Code's own text, such as its report of a failed request.
    if (model === "<synthetic>" || this.#isRecalling || entry.attributionPlugin === pluginName) return;
    if (!this.#response || this.#response.id !== id) {
      const { timestamp, cwd, requestSessionId, forkedFrom, sessionId } = entry;
      this.#response = { id, message: { role: "assistant", content: "", timestamp, toolCalls: [] }, isWhole: false };
      this.#folder ||= cwd;
      this.#unanswered.push(this.#response.message);
      this.#file(requestSessionId ?? forkedFrom?.sessionId ?? sessionId ?? this.sessionId);
    }
    const { message } = this.#response;
    for (const block of typeof content === "string" ? [{ type: "text", text: content } as const] : content) {
      if (block.type === "text") message.content = joined(message.content, block.text);
      else if (block.type === "thinking") message.reasoning = joined(message.reasoning, block.thinking);
      else if (block.type === "tool_use") {
        const call = { id: block.id, tool: block.name, input: block.input };
        message.toolCalls.push(call);
        this.#calls.set(call.id, call);
      }
    }
    this.#response.isWhole = stop_reason === "end_turn" && message.content !== "";
  }

  #file(conversation: string): void {
    if (this.#unanswered.length === 0) return;
    const key = `${conversation} ${this.#folder}`;
    const known = this.#conversations.get(key) ?? { project: this.#folder, conversation, messages: [] };
    this.#conversations.set(key, known);
    for (const message of this.#unanswered.splice(0)) known.messages.push(message);
  }
}

const joined = (before: string | null | undefined, more: string): string => [before, more].filter(Boolean).join("\n\n");

/** Null for a line that is half written, or that a crash has damaged. */
function parseEntry(line: string): Entry | null {
  try {
    const entry: Entry = JSON.parse(line.trim());
    const content = entry.message?.content ?? entry.attachment?.prompt;
    const { uuid, cwd, timestamp, sessionId = "-", requestSessionId, forkedFrom } = entry;
    const names = [uuid, cwd, timestamp, requestSessionId ?? forkedFrom?.sessionId ?? sessionId];
    return isContent(content) && names.every(isName) && isAbsolute(cwd) && Date.parse(timestamp) ? entry : null;
  } catch {
    return null;
  }
}

const isName = (value: unknown): boolean => typeof value === "string" && /^[^\0]{1,4096}$/.test(value);

const isContent = (content: unknown): boolean =>
  typeof content === "string" ||
  (Array.isArray(content) &&
    content.every(
      (block) =>
        [block.type, block.text ?? "", block.thinking ?? ""].every((part) => typeof part === "string") &&
        (block.type !== "tool_result" || block.content === undefined || isContent(block.content)),
    ));
