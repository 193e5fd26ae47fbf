import type { AgentEvent, Run, Tokens } from "@sumeru/core";
import type { StoredCall, StoredCalls } from "./stored-calls.ts";
import { resultOf } from "./tool-result.ts";

/** Hermes sends a failure as the run's only text, just before its end. So a lone first chunk waits, this long at most. */
const holdMs = 250;

/**
 * Passes one run's text on, with the tool calls and the ends of turns taken from the database. Over ACP a call has no
 * arguments, its output is cut, and for some tools, such as `write_file`, no result is ever sent.
 */
export class Relay {
  #open: StoredCall[] = [];
  /** By id, each call that was announced, and whether it was missing from the database. */
  #unstored = new Map<string, boolean>();
  #turn = { hasText: false, hasCalls: false, isFirst: true };
  /** Text that may turn out to be a failure's. Undefined once it cannot. */
  #held: string | undefined = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly run: Run,
    private readonly calls: StoredCalls,
  ) {}

  emit(event: AgentEvent): void {
    switch (event.type) {
      case "text":
        if (this.#turn.hasCalls) this.endTurn();
        this.#say(event.text);
        break;
      case "tool-start":
        if (!this.#unstored.has(event.id)) this.#start(event);
        break;
      case "tool-update":
        if (this.#unstored.get(event.id) && this.#turn.hasCalls) this.run.emit(event);
        break;
      case "turn-end":
        break;
      default:
        if (this.#turn.hasCalls) this.endTurn();
        this.#releaseAny();
        this.run.emit(event);
    }
  }

  /** At the end of the run, emits the calls that were never announced, and every result there is. */
  finish(): void {
    this.#emitStarts(this.calls.takeRest());
    this.#emitResults();
  }

  /** Whether the open turn has calls, and all of them have their results. Ask it after `finish`. */
  get isComplete(): boolean {
    return this.#turn.hasCalls && this.#open.length === 0;
  }

  /** `runTokens` are the turn's too if it is the only one. */
  endTurn(runTokens?: Tokens): void {
    this.#releaseAny();
    this.#emitResults();
    this.run.emit({ type: "turn-end", tokens: this.#turn.isFirst ? runTokens : null });
    this.#open = [];
    this.#turn = { hasText: false, hasCalls: false, isFirst: false };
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

  #releaseAny(): void {
    if (this.#held) this.release();
  }

  #say(chunk: string): void {
    // Hermes puts an empty line before the text that follows a tool call, in the next run too.
    const text = this.#turn.hasText ? chunk : chunk.replace(/^\n+/, "");
    if (!text) return;
    this.#turn.hasText = true;
    if (this.#held === "") {
      this.#held = text;
      this.#timer = setTimeout(() => this.release(), holdMs);
    } else {
      this.release();
      this.run.emit({ type: "text", text });
    }
  }

  #start(event: Extract<AgentEvent, { type: "tool-start" }>): void {
    const calls = this.calls.takeAnnounced(`${Object(event.input).title}`);
    this.#unstored.set(event.id, calls === null);
    if (calls?.length && this.#turn.hasCalls) this.endTurn();
    this.#releaseAny();
    this.#turn.hasCalls = true;
    if (calls) this.#emitStarts(calls);
    else this.run.emit(event);
  }

  #emitStarts(calls: StoredCall[]): void {
    this.#open.push(...calls);
    for (const { id, tool, input } of calls) this.run.emit({ type: "tool-start", id, tool, input });
  }

  #emitResults(): void {
    if (this.#open.length > 0) this.calls.read();
    for (const { id, tool, result } of this.#open) {
      if (result !== undefined) this.run.emit({ type: "tool-update", id, ...resultOf(tool, result) });
    }
    this.#open = this.#open.filter(({ result }) => result === undefined);
  }
}
