import { isClosing, type Role, type StoredEvent, type Summary, type Turn } from "@sumeru/client";
import type { Tokens } from "@sumeru/core";

export const activities = ["model", "tools", "waiting"] as const;
/** Milliseconds spent on each activity. */
export type Spent = Record<(typeof activities)[number], number>;

export interface Step {
  index: number;
  role: Role;
  /** The start of its text, or else its tools' names. */
  gist: string;
  spent: Spent;
  tokens: Tokens | null;
}

interface ToolAccount {
  calls: number;
  failures: number;
  ms: number;
}

interface Clock {
  at: number;
  spent: Spent;
  hasCalled: boolean;
  questions: Set<string>;
  /** What the run's turns have used so far. */
  tokens: Tokens;
}

const nothing = (): Spent => ({ model: 0, tools: 0, waiting: 0 });
const newClock = (at: number): Clock => ({
  at,
  spent: nothing(),
  hasCalled: false,
  questions: new Set(),
  tokens: { input: 0, output: 0 },
});
export const total = ({ model, tools, waiting }: Spent): number => model + tools + waiting;

/**
 * Where a session's time and tokens went. A turn's time runs from the turn before it in its run. It is the model's
 * until a tool is called and the tools' from then on, except while a permission request is open.
 * Calls that the agent did not time share their turn's tool time equally.
 */
export class Accounts {
  readonly steps: Step[] = [];
  readonly spent = nothing();
  readonly tokens: Tokens = { input: 0, output: 0 };
  costUsd: number | null = null;
  readonly tools = new Map<string, ToolAccount>();
  readonly most = { ms: 0, tokens: 0 };
  readonly #clocks = new Map<string, Clock>();
  #lastId = 0;

  /** Takes the log in order. An event that it has already had is skipped. */
  add(event: StoredEvent): void {
    if (event.id <= this.#lastId) return;
    this.#lastId = event.id;
    const at = Date.parse(event.at);
    const clock = this.#clocks.get(event.runId) ?? newClock(at);
    this.#clocks.set(event.runId, clock);
    const activity = clock.questions.size > 0 ? "waiting" : clock.hasCalled ? "tools" : "model";
    clock.spent[activity] += Math.max(0, at - clock.at);
    clock.at = at;

    if (event.event === "tool") clock.hasCalled = true;
    else if (event.event === "permission" && event.value.decision) clock.questions.delete(event.value.requestId);
    else if (event.event === "permission") clock.questions.add(event.value.requestId);
    else if (event.event === "done") this.#addSummary(event.value, clock);
    else if (event.event === "turn") {
      for (const sum of [this.tokens, clock.tokens]) {
        sum.input += event.value.tokens?.input ?? 0;
        sum.output += event.value.tokens?.output ?? 0;
      }
      // What came before a user's turn was time in the queue, and a system turn leaves its time to the next answer.
      this.#addTurn(event.value, event.value.role === "assistant" ? clock.spent : nothing());
      if (event.value.role !== "system") Object.assign(clock, { spent: nothing(), hasCalled: false });
    }
    if (isClosing(event)) this.#clocks.delete(event.runId);
  }

  /** A summary's tokens replace those of its run's turns, since some agents count only whole runs. */
  #addSummary({ tokens, costUsd }: Summary, clock: Clock): void {
    if (tokens) {
      this.tokens.input += tokens.in - clock.tokens.input;
      this.tokens.output += tokens.out - clock.tokens.output;
    }
    if (costUsd !== null) this.costUsd = (this.costUsd ?? 0) + costUsd;
  }

  #addTurn({ index, role, content, toolCalls, tokens }: Turn, spent: Spent): void {
    const calls = toolCalls ?? [];
    const untimed = calls.filter(({ durationMs }) => durationMs === null).length;
    const unclaimed = Math.max(0, spent.tools - calls.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0));
    if (untimed === 0) {
      // The model was still writing when its first call was announced.
      spent.tools -= unclaimed;
      spent.model += unclaimed;
    }
    for (const { tool, isError, durationMs } of calls) {
      const account = this.tools.get(tool) ?? { calls: 0, failures: 0, ms: 0 };
      this.tools.set(tool, account);
      account.calls++;
      if (isError) account.failures++;
      account.ms += durationMs ?? unclaimed / untimed;
    }
    for (const activity of activities) this.spent[activity] += spent[activity];
    this.most.ms = Math.max(this.most.ms, total(spent));
    this.most.tokens = Math.max(this.most.tokens, (tokens?.input ?? 0) + (tokens?.output ?? 0));
    const gist = calls.length > 0 ? calls.map(({ tool }) => tool).join(", ") : content;
    // Joining copies the text. A slice would keep the whole turn in memory.
    this.steps.push({ index, role, gist: [...gist.slice(0, 160)].join(""), spent, tokens });
  }
}
