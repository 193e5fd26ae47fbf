import { type Decision, type Run, type RunResult, SumeruError, textTurn } from "@sumeru/core";
import type { Memories } from "@sumeru/memory";
import type { LogEntry, Store } from "@sumeru/store";
import type { Gateway } from "../gateway/gateway.ts";
import { type ClosingEntry, newRunId, type Outcome, RecordedRun } from "../run/run.ts";
import type { Secrets } from "../secrets.ts";
import { recallFor } from "./recalled-message.ts";
import { SessionAgent } from "./session-agent.ts";
import type { SessionLog } from "./session-log.ts";

const maxQueued = 100;
/** How long an agent may take to stop before it is closed. */
const stopGraceMs = 3000;

export interface RunEnd {
  sessionId: string;
  gateway: string;
  closing: ClosingEntry;
  durationMs: number;
}

export interface RunSurroundings {
  store: Store;
  secrets: Secrets;
  memories: Memories;
  onRunEnd(end: RunEnd): void;
}

/** A session's open runs: those at work, and the messages that wait behind them. */
export class RunLine {
  readonly agent: SessionAgent;
  /** Two at once only when the agent begins work of its own just as a message reaches it. */
  #working: { run: RecordedRun; ended: Promise<void> }[] = [];
  readonly #queued = new Map<RecordedRun, string>();
  #messageRun: RecordedRun | null = null;
  /** It waits for the agent's own work, but its sender asked for no queue and so takes it to be running. */
  #heldUp: RecordedRun | null = null;
  #halted = false;

  constructor(
    private readonly log: SessionLog,
    private readonly gateway: Gateway,
    private readonly house: RunSurroundings,
  ) {
    this.agent = new SessionAgent(log, gateway, house.store, (work) => this.#startOwnRun(work));
  }

  get busy(): boolean {
    return this.#working.length + this.#queued.size > 0;
  }

  /** The run that is in the middle of a turn: this one, or any. */
  speaking(runId?: string): RecordedRun | undefined {
    return this.#working.find(({ run }) => run.openTurn && run.id === (runId ?? run.id))?.run;
  }

  /** Takes a message, and resolves to its run's id when that is on disk. A refused message changes nothing. */
  async accept(content: string, queue: boolean, idempotencyKey: string | undefined): Promise<string> {
    this.#checkRoom(queue);
    const run = this.#newRun(newRunId());
    const opening: LogEntry = {
      event: "run",
      runId: run.id,
      value: { runId: run.id, origin: "message" },
      idempotencyKey,
    };
    if (this.busy) {
      const value = { content: this.house.secrets.mask(content), held: !queue || undefined };
      run.open([opening, { event: "queued", runId: run.id, value }]);
      this.#queued.set(run, content);
      if (!queue) this.#heldUp = run;
    } else {
      run.open([opening, this.#userTurn(run, content)]);
      this.#startMessage(run, content, false);
    }
    try {
      await run.accepted;
    } catch (error) {
      this.#queued.delete(run);
      throw error;
    }
    return run.id;
  }

  /** Takes back a message that was still queued when the server stopped. */
  requeue(runId: string, content: string): void {
    this.#queued.set(this.#newRun(runId), content);
    this.#advance();
  }

  /** Ends one run, or else those at work. Resolves when they have closed. */
  async cancel(reason: SumeruError, runId?: string): Promise<void> {
    const working = this.#working.filter(({ run }) => runId === undefined || run.id === runId);
    for (const { run } of working) run.stop(reason);
    const queued = [...this.#queued.keys()].filter((run) => run.id === (runId ?? this.#heldUp?.id));
    await Promise.all([...working.map(({ ended }) => ended), ...queued.map((run) => this.#drop(run, reason))]);
  }

  /** Ends the work and the agent, and starts nothing more. Queued messages stay in the record unless dropped. */
  async halt(reason: SumeruError, queued: "keep" | "drop"): Promise<void> {
    this.#halted = true;
    const dropped = queued === "drop" ? [...this.#queued.keys()].map((run) => this.#drop(run, reason)) : [];
    await Promise.all([this.cancel(reason), ...dropped]);
    await this.agent.close();
  }

  /** Resolves to whether that request was open. */
  async answer(requestId: string, decision: Decision): Promise<boolean> {
    const answers = this.#working.flatMap(({ run }) => run.questions.answer(requestId, decision) ?? []);
    return (await Promise.all(answers)).length > 0;
  }

  #checkRoom(queue: boolean): void {
    // Work that the agent began by itself is no fault of the caller's, so a message waits for it without being asked.
    if (!queue && (this.#messageRun || this.#queued.size > 0)) {
      const wayOut = 'Wait for it, cancel it, or send with "queue": true.';
      throw new SumeruError("session_busy", `Session ${this.log.sessionId} is still answering a message. ${wayOut}`);
    }
    if (this.#queued.size >= maxQueued) {
      throw new SumeruError("overloaded", `${maxQueued} messages are already queued. Wait for some of them to run.`);
    }
    this.gateway.admit(this.log.sessionId);
  }

  #newRun(id: string): RecordedRun {
    return new RecordedRun(id, this.log, this.gateway, this.house.secrets);
  }

  #userTurn(run: RecordedRun, content: string): LogEntry {
    return { event: "turn", runId: run.id, value: textTurn("user", this.house.secrets.mask(content)) };
  }

  #startMessage(run: RecordedRun, content: string, wasQueued: boolean): void {
    this.#messageRun = run;
    this.#start(run, async () => {
      await run.accepted;
      // A queued message takes its place among the turns only now, after the answer that it waited for.
      if (wasQueued) await this.log.write(this.#userTurn(run, content));
      run.stopped.throwIfAborted();
      const recalled = this.gateway.settings.memory ? await recallFor(content, run, this.log, this.house.memories) : "";
      return await this.agent.deliver(content, recalled, run);
    });
  }

  #startOwnRun(work: (run: Run) => Promise<RunResult>): void {
    if (this.#halted) return;
    const run = this.#newRun(newRunId());
    void this.log.write({ event: "run", runId: run.id, value: { runId: run.id, origin: "agent" } });
    run.startTimeout();
    this.#start(run, async () => (await work(run)) ?? {});
  }

  #start(run: RecordedRun, work: () => Promise<RunResult>): void {
    this.gateway.working.add(this.log.sessionId);
    this.agent.markBusy();
    run.begin();
    const ended = this.#perform(run, work);
    this.#working.push({ run, ended });
  }

  async #perform(run: RecordedRun, work: () => Promise<RunResult>): Promise<void> {
    const outcome = await new Promise<Outcome>((settle) => {
      let grace: NodeJS.Timeout | undefined;
      const giveUp = (): void => {
        void this.agent.close();
        settle({ error: run.stopped.reason });
      };
      const unwatch = run.onAbort(() => (grace = setTimeout(giveUp, stopGraceMs)));
      const end = (outcome: Outcome): void => {
        unwatch();
        clearTimeout(grace);
        settle(outcome);
      };
      work().then(
        (result) => end({ result }),
        (error: unknown) => end({ error }),
      );
    });
    await this.#finish(run, outcome);
  }

  #drop(run: RecordedRun, reason: SumeruError): Promise<void> {
    this.#queued.delete(run);
    return this.#finish(run, { error: reason });
  }

  async #finish(run: RecordedRun, outcome: Outcome): Promise<void> {
    const closing = await run.finish(outcome);
    this.#working = this.#working.filter((working) => working.run !== run);
    if (this.#messageRun === run) this.#messageRun = null;
    this.#advance();
    const { sessionId } = this.log;
    if (closing) this.house.onRunEnd({ sessionId, gateway: this.gateway.name, closing, durationMs: run.elapsedMs });
  }

  #advance(): void {
    if (this.#working.length > 0) return;
    const [next] = this.#queued;
    if (next && !this.#halted) {
      const [run, content] = next;
      this.#queued.delete(run);
      this.#startMessage(run, content, true);
    } else {
      this.gateway.working.delete(this.log.sessionId);
      this.agent.markIdle();
    }
  }
}
