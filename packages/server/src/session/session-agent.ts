import { isSlashCommand, type RunResult, SumeruError } from "@sumeru/core";
import type { Store } from "@sumeru/store";
import { Agent, type AgentOwner } from "../gateway/agent.ts";
import type { Gateway, Place } from "../gateway/gateway.ts";
import type { RecordedRun } from "../run/run.ts";
import { unlessAborted } from "../unless-aborted.ts";
import { catchUp, commandComesNext, handOver } from "./handover.ts";
import { withRecalled } from "./recalled-message.ts";
import type { SessionLog } from "./session-log.ts";

/** Keeps a session supplied with an agent that knows its conversation: warm, resumed, or handed the record. */
export class SessionAgent {
  #agent: Agent | null = null;
  #run: RecordedRun | null = null;
  #recalled = { index: -1, text: "" };
  /** The index of the last message that an agent is known to have been sent. */
  #lastSent = -1;
  /** The agent whose first output has been seen. */
  #heardFrom: Agent | null = null;
  private readonly sessionId: string;

  constructor(
    private readonly log: SessionLog,
    private readonly gateway: Gateway,
    private readonly store: Store,
    private readonly startRun: AgentOwner["startRun"],
  ) {
    this.sessionId = log.sessionId;
  }

  get alive(): boolean {
    return this.#agent?.alive ?? false;
  }

  /** Gives the agent the log's latest message, after what was recalled for it. */
  async deliver(message: string, recalled: string, run: RecordedRun): Promise<RunResult> {
    const index = this.log.lastMessageIndex;
    const content = recalled + message;
    this.#run = run;
    this.#recalled = { index: recalled ? index : -1, text: recalled };
    try {
      return await this.#send(await this.#ready(run, true), content, index, run);
    } catch (error) {
      if (!(error instanceof Error && error.name === "CannotResume") || run.stopped.reason) throw error;
      await this.close();
      await this.store.updateSession(this.sessionId, { agentState: null });
      return this.#send(await this.#ready(run, false), content, index, run);
    }
  }

  markBusy(): void {
    if (this.#agent) this.gateway.pool.markBusy(this.#agent);
  }

  markIdle(): void {
    if (this.#agent?.alive) this.gateway.pool.markIdle(this.#agent);
  }

  async close(): Promise<void> {
    await this.#agent?.close();
  }

  async #ready(run: RecordedRun, mayResume: boolean): Promise<Agent> {
    if (this.#agent?.alive) return this.#agent;
    // Two processes on one conversation would both write its transcript.
    if (this.#agent) await unlessAborted(this.#agent.close(), run.signal);
    await this.gateway.assertAvailable();
    const place = await this.#place();
    // One that reads the record starts with no state, so its answer clears any that an earlier adapter left.
    const resumes = mayResume && this.gateway.definition.capabilities.resume && !this.gateway.adapter.readsRecord;
    const state = resumes ? this.store.agentState(this.sessionId) : null;
    const spare = state === null ? await this.gateway.spare.take(place) : null;
    // The house may have stopped waiting for this run, and the next may already have an agent.
    if (run.stopped.reason) void spare?.agent.close();
    run.stopped.throwIfAborted();
    const agent = spare?.agent ?? new Agent(this.gateway, place, state);
    this.#agent = agent;
    agent.owner = {
      saveState: () => this.#saveState(agent),
      getTurns: (from) => withRecalled(this.store.turns(this.sessionId, from), this.#recalled),
      recorded: async () => this.#run?.recorded(),
      startRun: this.startRun,
    };
    try {
      await unlessAborted(spare?.started ?? agent.start(), run.signal);
    } catch (error) {
      void agent.close();
      throw error;
    }
    return agent;
  }

  async #send(agent: Agent, content: string, index: number, run: RecordedRun): Promise<RunResult> {
    run.stopped.throwIfAborted();
    const isNew = !agent.briefed;
    const preface = this.#handOver(agent, index, run);
    const isCommandAfterPreface = preface !== "" && isSlashCommand(content);
    try {
      run.startTimeout();
      if (isCommandAfterPreface) {
        run.endPrelude(await agent.send(preface + commandComesNext, run));
        run.stopped.throwIfAborted();
      }
      this.#lastSent = index;
      run.onFirstOutput = () => {
        if (this.#heardFrom === agent) return;
        this.#heardFrom = agent;
        agent.briefed = true;
        this.#saveState(agent);
      };
      return await agent.send(isCommandAfterPreface ? content : preface + content, run);
    } finally {
      if (isNew && agent.briefed) this.gateway.expectAnother(agent.place);
      // Whether it took in a message that it never answered is unknown, so the next one starts from the record.
      if (!agent.briefed) void agent.close();
    }
  }

  /** What the agent lacks of the turns before the message: all of them, or those that never reached it. */
  #handOver({ briefed }: Agent, earlier: number, run: RecordedRun): string {
    if (earlier < 1 || this.gateway.adapter.readsRecord) return "";
    const turnsFrom = (index: number) => this.store.turns(this.sessionId, index);
    const budget = this.gateway.settings.handoverBytes;
    const known = this.log.lastAnswerIndex === earlier - 1 ? earlier - 1 : this.#lastSent;
    const given = briefed ? catchUp(turnsFrom, known, earlier, budget) : handOver(turnsFrom, earlier, budget);
    if (given) run.emit({ type: "note", text: given.note });
    return given?.preface ?? "";
  }

  /** Only once the agent shows that it has the conversation: a state saved sooner could resume an empty one. */
  #saveState({ briefed, state }: Agent): void {
    if (!briefed || state === this.store.agentState(this.sessionId)) return;
    this.store.updateSession(this.sessionId, { agentState: state }).catch((error: Error) => this.#run?.stop(error));
  }

  /** An imported session has no folder until it is first continued here. */
  async #place(): Promise<Place> {
    const session = this.store.session(this.sessionId);
    if (!session) throw new SumeruError("session_not_found", `Session ${this.sessionId} has been purged.`);
    const { cwd, model } = session.config;
    if (cwd) return { cwd, model };
    const config = this.gateway.place({});
    await this.store.updateSession(this.sessionId, { config });
    return config;
  }
}
