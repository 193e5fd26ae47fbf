import type { EventValue, StreamEvent } from "@sumeru/core";

/** How much of a stream its reader has had, across connections. */
export class Position {
  #seen = { runId: "", index: -1, text: 0, reasoning: 0 };

  constructor(public lastEventId: number | undefined) {}

  /** What is new in an event. A turn comes after whatever of its text no delta has brought. */
  advance(event: StreamEvent): StreamEvent[] {
    if (event.event === "delta") return this.#newText(event.runId, event.value);
    if (event.id === undefined) return [event];
    if (event.id <= (this.lastEventId ?? 0)) return [];
    this.lastEventId = event.id;
    if (event.event !== "turn" || event.value.role !== "assistant") return [event];
    const { index, content, reasoning } = event.value;
    return [
      ...this.#newText(event.runId, { kind: "reasoning", text: reasoning ?? "", index, offset: 0 }),
      ...this.#newText(event.runId, { kind: "text", text: content, index, offset: 0 }),
      event,
    ];
  }

  #newText(runId: string, { kind, text, index, offset }: EventValue<"delta">): StreamEvent[] {
    // A turn that died with its server leaves its index to the next run.
    if (this.#seen.runId !== runId || this.#seen.index !== index) this.#seen = { runId, index, text: 0, reasoning: 0 };
    const from = Math.max(offset, this.#seen[kind]);
    if (offset + text.length <= from) return [];
    this.#seen[kind] = offset + text.length;
    return [{ event: "delta", runId, value: { kind, text: text.slice(from - offset), index, offset: from } }];
  }
}
