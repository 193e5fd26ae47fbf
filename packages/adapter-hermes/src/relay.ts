import type { AgentEvent, Run } from "@sumeru/core";
import type { StoredConversation } from "./database.ts";
import { StoredCalls } from "./stored-calls.ts";

/** A failure's text comes as the run's only chunk, just before its end. An answer's first chunk waits this long at most. */
const holdMs = 250;

/** Passes the ACP adapter's events for one run on, with the tool calls from the database in place of its own. */
export class Relay {
  readonly calls: StoredCalls;
  /** Where the open turn's calls come from, once it has any. */
  #source: "database" | "acp" | undefined;
  #turnHasText = false;
  /** Text that may turn out to be a failure's. Undefined once it cannot. */
  #held: string | undefined = "";
  #timer: NodeJS.Timeout | undefined;
  #endedTurns = 0;

  constructor(
    private readonly run: Run,
    stored: StoredConversation,
    before: number,
  ) {
    this.calls = new StoredCalls(stored, before, (event) => run.emit(event));
  }

  get isFirstTurn(): boolean {
    return this.#endedTurns === 0;
  }

  emit(event: AgentEvent): void {
    switch (event.type) {
      case "text":
        this.#say(event.text);
        break;
      case "tool-start":
        if (this.#held) this.release();
        this.#source ??= this.calls.start(`${Object(event.input).title}`) ? "database" : "acp";
        if (this.#source === "acp") this.run.emit(event);
        break;
      case "tool-update":
        if (this.#source === "acp") this.run.emit(event);
        else this.calls.complete();
        break;
      case "turn-end":
        // A turn without calls is the last, and is whole only if the run turns out well.
        if (this.#source) this.#endTurn();
        break;
      case "retry":
        if (this.#source && this.calls.complete()) this.#endTurn();
        this.run.emit(event);
        break;
      default:
        if (this.#held) this.release();
        this.run.emit(event);
    }
  }

  /** Takes back the text that has not been passed on. */
  take(): string {
    const text = this.#held ?? "";
    this.#held = undefined;
    clearTimeout(this.#timer);
    return text;
  }

  release(): void {
    const text = this.take();
    if (text) this.run.emit({ type: "text", text });
  }

  #say(chunk: string): void {
    // Hermes puts an empty line before the text that follows a tool call, in the next run too.
    const text = this.#turnHasText ? chunk : chunk.replace(/^\n+/, "");
    if (!text) return;
    this.#turnHasText = true;
    if (this.#held === "") {
      this.#held = text;
      this.#timer = setTimeout(() => this.release(), holdMs);
    } else {
      this.release();
      this.run.emit({ type: "text", text });
    }
  }

  #endTurn(): void {
    this.calls.complete();
    this.run.emit({ type: "turn-end" });
    this.#source = undefined;
    this.#turnHasText = false;
    this.#endedTurns++;
  }
}
