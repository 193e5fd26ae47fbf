import type { AgentEvent } from "@sumeru/core";
import type { Message, StoredConversation } from "./database.ts";
import { parseJson, resultOf } from "./tool-result.ts";

interface Call {
  id: string;
  tool: string;
  input: unknown;
}

/** Enough of an argument to know it again in a title, which cuts it at 60 characters or more. */
const argumentPrefix = 40;

/**
 * A run's tool calls, from Hermes's database. Over ACP they have other ids, no arguments and cut output, and those
 * that Hermes rejects are missing. Hermes stores a response before it runs its calls, and each result as it comes.
 */
export class StoredCalls {
  /** The run's messages so far. */
  readonly messages: Message[] = [];
  /** Where in `messages` the last response that was emitted is. */
  #at = -1;
  #open: Call[] = [];

  constructor(
    private readonly stored: StoredConversation,
    private readonly before: number,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  /**
   * Starts all the calls of the response whose first call Hermes has just announced under this title.
   * False if no such response is stored.
   */
  start(title: string): boolean {
    const waiting = this.#waiting();
    // There are several if Hermes rejected a whole response, or is ahead of its stream.
    const announced = waiting.find((at) => callsOf(this.messages[at]).some((call) => fits(call, title))) ?? waiting[0];
    if (announced === undefined) return false;
    for (const at of waiting.filter((at) => at <= announced)) this.#start(at);
    return true;
  }

  /** Emits the results that the open calls have by now, and tells whether that is all of them. */
  complete(): boolean {
    this.#read();
    const later = this.messages.slice(this.#at + 1);
    this.#open = this.#open.filter(({ id, tool }) => {
      const result = later.find(({ toolCallId }) => toolCallId === id);
      if (result) this.emit({ type: "tool-update", id, ...resultOf(tool, result.content ?? "") });
      return !result;
    });
    return this.#open.length === 0;
  }

  /** At the end of the run, emits the calls that were never announced. */
  finish(): void {
    for (const at of this.#waiting()) this.#start(at);
    this.complete();
  }

  #start(at: number): void {
    this.complete();
    this.#at = at;
    this.#open = callsOf(this.messages[at]);
    for (const call of this.#open) this.emit({ type: "tool-start", ...call });
  }

  #waiting(): number[] {
    this.#read();
    return this.messages.flatMap(({ toolCalls }, at) => (toolCalls && at > this.#at ? at : []));
  }

  #read(): void {
    this.messages.push(...this.stored.messagesAfter(this.messages.at(-1)?.id ?? this.before));
  }
}

function callsOf(message: Message | undefined): Call[] {
  const calls: { id: string; function: { name: string; arguments: string } }[] = JSON.parse(message?.toolCalls ?? "[]");
  return calls.map(({ id, function: { name, arguments: input } }) => ({ id, tool: name, input: parseJson(input) }));
}

const fits = ({ input }: Call, title: string): boolean =>
  Object.values(Object(input)).some(
    (value) => typeof value === "string" && value && title.includes(`: ${value.slice(0, argumentPrefix)}`),
  );
