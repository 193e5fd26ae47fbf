import { z } from "zod";
import type { Message, StoredConversation } from "./database.ts";
import { isRejection, parseJson } from "./tool-result.ts";

export interface StoredCall {
  id: string;
  tool: string;
  input: unknown;
  /** The id of the message that holds it, which is one model response. */
  response: number;
  result?: string;
}

/** Enough of an argument to know it again in a title, which cuts it at 60 characters or more. */
const argumentPrefix = 40;

/** A run's tool calls, from Hermes's database. It stores a response before it runs the calls, and then each result. */
export class StoredCalls {
  /** The run's messages so far. */
  readonly messages: Message[] = [];
  #calls: StoredCall[] = [];
  #announced = 0;
  #taken = 0;

  constructor(
    private readonly stored: StoredConversation,
    private readonly before: number,
  ) {}

  /**
   * Finds the call that Hermes has just announced under this title, since its id over ACP is another. Gives the calls
   * up to the end of its response that have not been given before, or null if no call is left to announce.
   */
  takeAnnounced(title: string): StoredCall[] | null {
    this.read();
    // The database may be ahead of the stream, and a call that Hermes rejects or blocks is never announced.
    const waiting = this.#calls.slice(this.#announced).filter(({ result }) => !isRejection(result ?? ""));
    const call = waiting.find((call) => fits(call, title)) ?? waiting[0];
    if (!call) return null;
    this.#announced = this.#calls.indexOf(call) + 1;
    return this.#take(this.#calls.findLastIndex(({ response }) => response === call.response) + 1);
  }

  takeRest(): StoredCall[] {
    this.read();
    return this.#take(this.#calls.length);
  }

  /** Catches up with the database. Calls that were given out get their results. */
  read(): void {
    for (const message of this.stored.messagesAfter(this.messages.at(-1)?.id ?? this.before)) {
      this.messages.push(message);
      this.#calls.push(...callsOf(message));
      const call = this.#calls.findLast(({ id }) => id === message.toolCallId);
      // Compaction writes a result again, shortened.
      if (call) call.result ??= message.content ?? "";
    }
  }

  #take(end: number): StoredCall[] {
    const calls = this.#calls.slice(this.#taken, end);
    this.#taken += calls.length;
    return calls;
  }
}

const callsSchema = z.array(
  z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string().catch("") }) }),
);

/** None for a row that is damaged. */
export function callsOf({ id: response, toolCalls }: Pick<Message, "id" | "toolCalls">): StoredCall[] {
  const calls = callsSchema.safeParse(parseJson(toolCalls ?? "[]")).data ?? [];
  return calls.map(({ id, function: call }) => ({ id, tool: call.name, input: parseJson(call.arguments), response }));
}

const fits = ({ input }: StoredCall, title: string): boolean =>
  Object.values(Object(input)).some(
    (value) => typeof value === "string" && value && title.includes(`: ${value.slice(0, argumentPrefix)}`),
  );
