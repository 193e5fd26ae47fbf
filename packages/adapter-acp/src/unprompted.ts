import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Run, RunResult } from "@sumeru/core";
import type { Dialect } from "./dialect.ts";
import { type Listener, RunListener } from "./listener.ts";
import type { ToolCall } from "./tool-call.ts";

/** ACP has no end mark for work outside a prompt, so it is over when the agent has been silent for this long. */
const quietMs = 1000;
/** The same while a tool call has no result. */
const toolQuietMs = 60_000;

const work = new Set(["agent_message_chunk", "agent_thought_chunk", "tool_call"]);

/** Whether this update, coming between prompts, is the agent at work and not news of its settings. */
export const isWork = ({ sessionUpdate }: SessionUpdate): boolean => work.has(sessionUpdate);

/** What the agent does between prompts. It is kept until the house begins a run for it. */
export class Unprompted implements Listener {
  #listener: RunListener | undefined;
  #waiting: ((listener: RunListener) => void)[] = [];
  #questions = 0;
  #timer: NodeJS.Timeout | undefined;
  #outcome: { error?: Error } | undefined;
  #settle = (): void => {};

  constructor(
    private readonly dialect: Dialect,
    private readonly cancel: () => void,
  ) {}

  get isOver(): boolean {
    return this.#outcome !== undefined;
  }

  update(update: SessionUpdate): void {
    this.#deliver((listener) => listener.update(update));
  }

  lateResult(call: ToolCall): void {
    this.#deliver((listener) => listener.lateResult(call));
  }

  async permission(...question: Parameters<Listener["permission"]>): ReturnType<Listener["permission"]> {
    this.#questions++;
    try {
      return await new Promise((resolve) => this.#deliver((listener) => resolve(listener.permission(...question))));
    } finally {
      this.#questions--;
      this.#awaitQuiet();
    }
  }

  async record(run: Run): Promise<RunResult> {
    const listener = new RunListener(run, this.dialect);
    this.#listener = listener;
    for (const deliver of this.#waiting.splice(0)) deliver(listener);
    run.signal.addEventListener("abort", () => {
      if (!this.isOver) this.cancel();
      this.end();
    });
    this.#awaitQuiet();
    if (!this.isOver) await new Promise<void>((resolve) => (this.#settle = resolve));
    listener.responses.flush();
    if (this.#outcome?.error) throw this.#outcome.error;
    return {};
  }

  end(error?: Error): void {
    this.#outcome ??= { error };
    clearTimeout(this.#timer);
    this.#settle();
  }

  #deliver(deliver: (listener: RunListener) => void): void {
    if (this.#listener) deliver(this.#listener);
    else this.#waiting.push(deliver);
    this.#awaitQuiet();
  }

  #awaitQuiet(): void {
    clearTimeout(this.#timer);
    if (this.isOver || !this.#listener || this.#questions > 0) return;
    this.#timer = setTimeout(() => this.end(), this.#listener.responses.isWaiting ? toolQuietMs : quietMs);
  }
}
