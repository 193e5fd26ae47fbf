import { randomUUID } from "node:crypto";
import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AgentEvent } from "@sumeru/core";
import { textOfBlock } from "./content.ts";
import type { Dialect } from "./dialect.ts";
import { ToolCall } from "./tool-call.ts";

/**
 * Turns one run's updates into events. ACP does not say where a model response ends, so this infers it:
 * the model goes on only once its tools are done, unless the agent gives a better sign.
 */
export class Responses {
  /** How many have begun. */
  count = 1;
  /** The open response's calls, and earlier ones that have no result yet. */
  #calls = new Map<string, ToolCall>();
  /** The ids of all other calls. */
  #recorded = new Set<string>();
  /** The open response's calls, each with whether its start has been emitted. */
  #open = new Map<ToolCall, boolean>();
  /** Those of them that have no result yet. */
  #running = new Set<ToolCall>();
  #hasTodo = false;
  #messageId: string | null | undefined;
  #markedSinceCall = false;
  #compactionId: string | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  read(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk": {
        const text = textOfBlock(update.content);
        const warning = this.dialect.warning?.exec(text)?.[0] ?? "";
        if (warning) this.emit({ type: "note", text: warning });
        this.#say("text", text.slice(warning.length), update.messageId);
        break;
      }
      case "agent_thought_chunk":
        this.#say("reasoning", textOfBlock(update.content));
        break;
      case "tool_call":
      case "tool_call_update":
        this.#report(update, update.sessionUpdate === "tool_call");
        break;
      case "plan":
        // Most agents send the plan beside the call that made it. For the others it is that call's only trace.
        if (this.#hasTodo) break;
        this.#report({ toolCallId: randomUUID(), name: "plan", status: "completed", rawInput: update.entries }, true);
        break;
      case "usage_update":
        this.#markedSinceCall = this.dialect.marksResponses === true;
        break;
      case "notice":
        this.emit({ type: "note", text: [update.title, update.description].filter(Boolean).join("\n") });
        break;
      case "compaction_update":
        // Each later update of one compaction, such as its summary, repeats the status.
        if (update.status !== "completed" || this.#compactionId === update.compactionId) break;
        this.#compactionId = update.compactionId;
        this.emit({ type: "note", text: "The agent compacted its context." });
        break;
    }
  }

  /** The call that a permission request is about. One that was never reported stays out of the turn. */
  callAskedAbout(report: ToolCallUpdate): ToolCall {
    const call = this.#calls.get(report.toolCallId);
    if (!call || call.isSettled) return new ToolCall(report);
    call.merge({ ...report, status: undefined }, true);
    this.#announce(call);
    return call;
  }

  /** Whether the open response has calls, and all of them have their results. */
  get isComplete(): boolean {
    return this.#open.size > 0 && !this.isWaiting;
  }

  get isWaiting(): boolean {
    return this.#running.size > 0;
  }

  /** The calls of any response that have no result yet. */
  get unfinished(): ToolCall[] {
    return [...this.#calls.values()].filter((call) => !call.isSettled);
  }

  /** The turn that began this call is recorded without its result, so the open turn gets the whole call. */
  repeat(call: ToolCall): void {
    this.emit(call.toStart());
    this.emit(call.toUpdate());
  }

  /** Emits what is known of the calls that have no result yet. */
  flush(): void {
    for (const call of this.#running) {
      this.#announce(call);
      this.emit(call.toUpdate());
    }
  }

  #say(type: "text" | "reasoning", text: string, messageId?: string | null): void {
    if (!text) return;
    const isNewMessage = messageId && this.#messageId && messageId !== this.#messageId;
    // One result is enough here, so that a call whose result is never sent cannot join all later responses into one.
    const hasResult = this.#running.size < this.#open.size;
    if (isNewMessage || hasResult || this.#isMarked) this.#next();
    this.#messageId = messageId ?? this.#messageId;
    this.emit({ type, text });
  }

  #report(report: ToolCallUpdate, isStart: boolean): void {
    const known = this.#calls.get(report.toolCallId);
    // Some models use the same id in every response, so a start after a result is another call.
    if (!known || (isStart && known.isSettled)) {
      if (isStart || !this.#recorded.has(report.toolCallId)) this.#begin(report);
    } else if (this.#open.has(known)) {
      known.merge(report);
      this.#pass(known);
    } else if (!known.isSettled) {
      known.merge(report);
      if (known.isSettled) this.repeat(known);
    }
  }

  #begin(report: ToolCallUpdate): void {
    if (this.dialect.marksResponses ? this.#isMarked : this.isComplete) this.#next();
    this.#markedSinceCall = false;
    const call = new ToolCall(report, this.dialect.toolName?.(report));
    this.#calls.set(call.id, call);
    this.#open.set(call, false);
    this.#running.add(call);
    this.#hasTodo ||= /todo/i.test(call.tool);
    // The model may still be writing a pending call's input.
    if (report.status !== "pending") this.#pass(call);
  }

  get #isMarked(): boolean {
    return this.#open.size > 0 && this.#markedSinceCall;
  }

  #pass(call: ToolCall): void {
    this.#announce(call);
    if (!call.isSettled) return;
    this.#running.delete(call);
    this.emit(call.toUpdate());
  }

  #announce(call: ToolCall): void {
    if (this.#open.get(call) !== false) return;
    this.#open.set(call, true);
    this.emit(call.toStart());
  }

  #next(): void {
    this.flush();
    this.emit({ type: "turn-end" });
    for (const { id, isSettled } of this.#open.keys()) {
      if (isSettled && this.#calls.delete(id)) this.#recorded.add(id);
    }
    this.#open.clear();
    this.#running.clear();
    this.#hasTodo = false;
    this.#messageId = undefined;
    this.count++;
  }
}
