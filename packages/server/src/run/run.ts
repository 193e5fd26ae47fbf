import {
  type AgentEvent,
  agentEventSchema,
  type Decision,
  errorStatus,
  type Failure,
  messageOf,
  type PermissionRequest,
  type Run,
  type RunResult,
  reportedTokensSchema,
  SumeruError,
  type Tokens,
  textTurn,
} from "@sumeru/core";
import type { LogEntry } from "@sumeru/store";
import { monotonicFactory } from "ulid";
import type { Gateway } from "../gateway/gateway.ts";
import type { Secrets } from "../secrets.ts";
import type { SessionLog } from "../session/session-log.ts";
import { OpenTurn } from "./open-turn.ts";
import { Questions } from "./questions.ts";
import { Stop } from "./stop.ts";

/** Far above any real response. It stops an agent that floods before it fills the server's memory. */
const maxTurnSize = 64 * 1024 * 1024;

export type ClosingEntry = Extract<LogEntry, { event: "done" | "suspend" | "error" }>;

export type Outcome = { result: RunResult } | { error: unknown };

class TimedOut extends Error {}

const malformed = (what: string, field?: string): Error =>
  new SumeruError("adapter_error", `The agent sent a ${what} with a wrong "${field}", so it was stopped.`);

const sum = (a: Tokens, b: Tokens): Tokens => ({ input: a.input + b.input, output: a.output + b.output });

/** A run's id is no secret, and the library's own source of randomness costs a system call for each digit. */
const ulid = monotonicFactory(Math.random);
export const newRunId = (): string => `run_${ulid()}`;

/** An own property, so that an adapter's copy of a run has it too. */
const signalProperty = {
  enumerable: true,
  get(this: RecordedRun): AbortSignal {
    return this.stopped.signal;
  },
};

/** Turns what an agent does in one run into that run's entries in the log. */
export class RecordedRun implements Run {
  readonly questions: Questions;
  /** Called at the first sign that the agent has taken the message in. */
  onFirstOutput: (() => void) | null = null;
  readonly stopped = new Stop();
  declare readonly signal: AbortSignal;
  #turn: OpenTurn | null = null;
  #turnCount = 0;
  #tokens: Tokens | null = null;
  #costUsd: number | undefined;
  /** What a prompt before the message took. */
  #prelude: { turnCount: number; tokens: Tokens | null; costUsd?: number } | undefined;
  #startedAt = performance.now();
  #timer: NodeJS.Timeout | undefined;
  #finished = false;
  #accepted: Promise<void> = Promise.resolve();
  /** Notes wait for the open turn, whose index its deltas have already named. */
  readonly #notes: string[] = [];

  constructor(
    readonly id: string,
    private readonly log: SessionLog,
    private readonly gateway: Gateway,
    private readonly secrets: Secrets,
  ) {
    Object.defineProperty(this, "signal", signalProperty);
    this.questions = new Questions({
      sessionId: log.sessionId,
      gateway,
      stopped: this.stopped,
      record: (value) => log.write({ event: "permission", runId: id, value }),
      stop: (reason) => this.stop(reason),
    });
  }

  get openTurn(): OpenTurn | null {
    return this.#turn;
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  /** Rejects if the record refused the run's opening. Such a run never began, and records nothing. */
  get accepted(): Promise<void> {
    return this.#accepted;
  }

  open(entries: LogEntry[]): void {
    this.#accepted = this.log.writeOrRefuse(entries);
  }

  /** Resolves when all that the run has written is on disk. */
  recorded(): Promise<void> {
    return this.log.writeOrRefuse([]);
  }

  /** Time spent behind another message does not count. */
  begin(): void {
    this.#startedAt = performance.now();
  }

  /** The timeout runs from when the agent has the message, so that a suspended run can always be continued. */
  startTimeout(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(new TimedOut()), this.gateway.settings.sendTimeoutMs);
  }

  /** Closes the answer to a prompt that went before the message. The agent counts each prompt's cost from zero. */
  endPrelude(result: RunResult): void {
    this.#endTurn(null, this.stopped.reason !== undefined);
    this.#prelude = { turnCount: this.#turnCount, tokens: this.#tokensOf(result), costUsd: this.#costUsd };
    this.#tokens = null;
  }

  /** The first reason stands, and decides how the run closes. */
  stop(reason: Error): void {
    this.stopped.abort(reason);
    this.questions.cancelAll();
  }

  onAbort(listener: () => void): () => void {
    return this.stopped.watch(listener);
  }

  // These two are fields, so that an adapter may take them off the run.
  readonly emit = (event: AgentEvent): void => {
    if (this.#finished || (this.#turn?.size ?? 0) > maxTurnSize) return;
    const { data, error } = agentEventSchema.safeParse(event);
    if (data) this.#take(data);
    else this.stop(malformed(`${event?.type} event`, error.issues[0]?.path.join(".")));
    if ((this.#turn?.size ?? 0) > maxTurnSize) {
      this.stop(new SumeruError("adapter_error", "The agent sent more than 64 MiB in one turn, so it was stopped."));
    }
  };

  readonly askPermission = async (request: PermissionRequest): Promise<Decision> => {
    if (this.#finished) return "cancelled";
    if (typeof request.tool !== "string") {
      this.stop(malformed("permission request", "tool"));
      return "cancelled";
    }
    const masked = { tool: this.secrets.mask(request.tool), input: this.secrets.maskData(request.input ?? null) };
    return this.questions.ask({ ...request, ...masked });
  };

  /** Records what is still open, and then the closing event. Nothing is recorded after it. */
  async finish(outcome: Outcome): Promise<ClosingEntry | null> {
    this.#finished = true;
    clearTimeout(this.#timer);
    this.questions.cancelAll();
    try {
      await this.#accepted;
    } catch {
      return null;
    }
    const end: Outcome = this.stopped.reason ? { error: this.stopped.reason } : outcome;
    this.#endTurn(null, "error" in end);
    const closing = "error" in end ? this.#failed(end.error) : this.#done(end.result);
    await this.log.write(closing);
    return closing;
  }

  #take(event: AgentEvent): void {
    const runId = this.id;
    switch (event.type) {
      case "text":
      case "reasoning":
        if (event.text === "") return;
        this.#openedTurn().addText(event.type, event.text);
        this.log.wakeReadersSoon();
        return;
      case "tool-start": {
        const { id, tool, input } = this.#openedTurn().updateCall(event);
        void this.log.write({ event: "tool", runId, value: { id, tool, input } });
        return;
      }
      case "tool-update":
        this.#openedTurn().updateCall(event);
        return;
      case "turn-end":
        this.#endTurn(event.tokens ?? null, this.stopped.reason !== undefined);
        return;
      case "retry": {
        this.#endTurn(null, true);
        const message = this.secrets.mask(event.message);
        const delayMs = event.delayMs === undefined ? null : Math.round(event.delayMs);
        void this.log.write({ event: "retry", runId, value: { message, attempt: event.attempt ?? null, delayMs } });
        return;
      }
      case "cost":
        this.#costUsd = event.usd === undefined ? undefined : event.usd + (this.#prelude?.costUsd ?? 0);
        return;
      case "note":
        this.#notes.push(this.secrets.mask(event.text));
        if (!this.#turn) this.#writeNotes();
        return;
      default:
        event satisfies never;
    }
  }

  #openedTurn(): OpenTurn {
    this.onFirstOutput?.();
    this.onFirstOutput = null;
    this.#turn ??= new OpenTurn(this.secrets);
    return this.#turn;
  }

  #endTurn(tokens: Tokens | null, partial: boolean): void {
    if (tokens) this.#tokens = this.#tokens ? sum(this.#tokens, tokens) : tokens;
    if (!this.#turn) return;
    void this.log.write({ event: "turn", runId: this.id, value: this.#turn.finish(tokens, partial) });
    this.#turn = null;
    this.#turnCount++;
    this.#writeNotes();
  }

  #writeNotes(): void {
    for (const note of this.#notes.splice(0)) {
      void this.log.write({ event: "turn", runId: this.id, value: textTurn("system", note) });
    }
  }

  #tokensOf(result: RunResult): Tokens | null {
    const tokens = reportedTokensSchema.parse(result.tokens) ?? this.#tokens;
    if (!this.#prelude) return tokens;
    return tokens && this.#prelude.tokens && sum(this.#prelude.tokens, tokens);
  }

  #done(result: RunResult): ClosingEntry {
    const hasAnswered = this.#turnCount > (this.#prelude?.turnCount ?? 0);
    if (!hasAnswered) return this.#failed(new Error("The agent ended its turn without an answer."));
    const tokens = this.#tokensOf(result);
    const value = {
      turnCount: this.#turnCount,
      tokens: tokens && { in: tokens.input, out: tokens.output },
      durationMs: this.elapsedMs,
      costUsd: this.#costUsd ?? null,
    };
    return { event: "done", runId: this.id, value };
  }

  #failed(error: unknown): ClosingEntry {
    const cost = this.#costUsd === undefined ? {} : { costUsd: this.#costUsd };
    if (error instanceof TimedOut) {
      const value = { reason: "timeout", elapsedMs: this.elapsedMs, nativeId: this.log.sessionId, ...cost } as const;
      return { event: "suspend", runId: this.id, value };
    }
    // The code is read by shape, since an adapter from another package has no access to this class.
    const code = String((error as { code?: unknown } | null)?.code);
    const known = Object.hasOwn(errorStatus, code) ? (code as Failure["error"]) : "adapter_error";
    const message = this.secrets.mask(messageOf(error));
    return { event: "error", runId: this.id, value: { error: known, message, ...cost } };
  }
}
