import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { ToolCall } from "./tool-call.ts";

/** Follows the calls that outlast their run, such as a command in the background. */
export class LateResults {
  readonly #calls = new Map<string, ToolCall>();

  constructor(private readonly record: (call: ToolCall) => void) {}

  expect(calls: ToolCall[]): void {
    for (const call of calls) this.#calls.set(call.id, call);
  }

  /** Whether the update was about one of them. */
  takes(update: SessionUpdate): boolean {
    // Some models use the same id again.
    if (update.sessionUpdate === "tool_call") this.#calls.delete(update.toolCallId);
    if (update.sessionUpdate !== "tool_call_update") return false;
    const call = this.#calls.get(update.toolCallId);
    call?.merge(update);
    if (call?.isSettled && this.#calls.delete(call.id)) this.record(call);
    return call !== undefined;
  }
}
