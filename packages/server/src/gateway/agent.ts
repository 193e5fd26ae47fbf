import { type AgentSession, type Run, type RunResult, type SessionContext, SumeruError } from "@sumeru/core";
import { unlessAborted } from "../unless-aborted.ts";
import type { Gateway, Place } from "./gateway.ts";
import type { Poolable } from "./pool.ts";

/** Far longer than ending a process takes. An adapter that never answers must not hold its session, or the stop. */
const closeLimitMs = 10_000;

export type AgentOwner = Pick<SessionContext<unknown>, "saveState" | "getTurns" | "recorded" | "startRun">;

/** One running agent, which holds a place in its gateway's pool from `start` until it is closed. */
export class Agent implements Poolable {
  /** The session that it works for. A spare has none yet. */
  owner: AgentOwner | null = null;
  /** What the adapter needs to resume it. */
  state: string | null;
  /** Whether it knows the session's earlier turns. */
  briefed: boolean;
  readonly #unwanted = new AbortController();
  #session: AgentSession | null = null;
  #starting: Promise<unknown> | null = null;
  #closed: Promise<void> | null = null;

  constructor(
    private readonly gateway: Gateway,
    readonly place: Place,
    state: string | null,
  ) {
    this.state = state;
    this.briefed = state !== null || gateway.adapter.readsRecord === true;
  }

  get alive(): boolean {
    return this.#closed === null;
  }

  /** Waits for a place in the pool, and then for the agent to be ready. */
  async start(): Promise<void> {
    const { pool, settings, name } = this.gateway;
    const { signal } = this.#unwanted;
    const placed = pool.acquire(signal);
    this.#starting = placed;
    await placed;
    const timer = setTimeout(() => {
      const message = `The agent of gateway "${name}" did not start within ${settings.startTimeoutMs} ms.`;
      const wayOut = "Run its command by hand to see what it waits for, or raise startTimeoutMs.";
      this.#unwanted.abort(new SumeruError("adapter_timeout", `${message} ${wayOut}`));
    }, settings.startTimeoutMs);
    try {
      signal.throwIfAborted();
      const created = this.#create();
      this.#starting = created.catch(() => undefined);
      await unlessAborted(created, signal);
    } catch (error) {
      void this.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async send(content: string, run: Run): Promise<RunResult> {
    if (!this.#session || !this.alive) throw new Error("The agent ended before it got the message. Send it again.");
    return (await this.#session.send(content, run)) ?? {};
  }

  hasBackgroundWork(): boolean {
    return this.#session?.hasBackgroundWork?.() ?? false;
  }

  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #create(): Promise<void> {
    this.#session = await this.gateway.adapter.createSession({
      config: this.gateway.configFor(this.place),
      launch: this.gateway.launch(this.place.cwd),
      signal: this.#unwanted.signal,
      state: this.state,
      saveState: (state) => {
        this.state = state;
        this.owner?.saveState(state);
      },
      getTurns: (from) => this.owner?.getTurns(from) ?? [],
      recorded: async () => this.owner?.recorded(),
      startRun: (work) => (this.owner ? this.owner.startRun(work) : void this.close()),
      exited: () => this.#session && void this.close(),
    });
  }

  async #close(): Promise<void> {
    const { pool, logger, name } = this.gateway;
    if (!this.#session) this.#unwanted.abort(new SumeruError("cancelled", "The agent was ended as it started."));
    // Only a wait for a place rejects here, and then there is no place to give back.
    const hadPlace = await this.#starting?.then(
      () => true,
      () => false,
    );
    if (!hadPlace) return;
    pool.markLeaving(this);
    try {
      if (this.#session) await unlessAborted(Promise.resolve(this.#session.close()), AbortSignal.timeout(closeLimitMs));
    } catch (error) {
      logger.warn({ gateway: name, err: error }, "an agent did not close cleanly");
    } finally {
      pool.release(this);
    }
  }
}
