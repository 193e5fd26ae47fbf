export interface Poolable {
  hasBackgroundWork(): boolean;
  /** Must call `release` when the agent has gone. */
  close(): Promise<void>;
}

/** Bounds a gateway's agents. An idle one is ended after a while, or sooner when its place is needed. */
export class Pool {
  #taken = 0;
  /** Least recently used first. */
  readonly #idle = new Map<Poolable, NodeJS.Timeout>();
  readonly #leaving = new Set<Poolable>();
  readonly #waiting = new Set<() => void>();

  constructor(
    readonly size: number,
    private readonly idleTimeoutMs: number,
  ) {}

  get taken(): number {
    return this.#taken;
  }

  /** Waits for a place, first come first served. */
  async acquire(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.#taken < this.size) {
      this.#taken++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      this.#waiting.add(resolve);
      signal.addEventListener("abort", () => this.#waiting.delete(resolve) && reject(signal.reason), { once: true });
      this.#makeRoom();
    });
  }

  release(agent: Poolable): void {
    this.#leaving.delete(agent);
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else {
      this.#taken--;
    }
  }

  markIdle(agent: Poolable): void {
    this.markBusy(agent);
    const timer = setTimeout(
      () => (agent.hasBackgroundWork() ? timer.refresh() : void agent.close()),
      this.idleTimeoutMs,
    );
    this.#idle.set(agent, timer.unref());
    this.#makeRoom();
  }

  markBusy(agent: Poolable): void {
    clearTimeout(this.#idle.get(agent));
    this.#idle.delete(agent);
  }

  /** Its place will soon be free, so no other agent is ended for the same waiter. */
  markLeaving(agent: Poolable): void {
    this.markBusy(agent);
    this.#leaving.add(agent);
  }

  #makeRoom(): void {
    while (this.#waiting.size > this.#leaving.size) {
      const idle = [...this.#idle.keys()];
      const agent = idle.find((candidate) => !candidate.hasBackgroundWork()) ?? idle[0];
      if (!agent) return;
      this.markLeaving(agent);
      void agent.close();
    }
  }
}
