/**
 * As an AbortController, but its signal is made only on demand. Node 20 gives each signal a hidden class of its own,
 * which slows all code that touches it.
 */
export class Stop {
  reason: Error | undefined;
  #listeners: (() => void)[] = [];
  #signal: AbortSignal | undefined;

  get signal(): AbortSignal {
    if (this.#signal) return this.#signal;
    const controller = new AbortController();
    this.watch(() => controller.abort(this.reason));
    this.#signal = controller.signal;
    return this.#signal;
  }

  /** The first reason stands. */
  abort(reason: Error): void {
    this.reason ??= reason;
    for (const listener of this.#listeners.splice(0)) listener();
  }

  /** Calls the listener on the abort, or at once if that has been. The returned function takes it off again. */
  watch(listener: () => void): () => void {
    if (this.reason) listener();
    else this.#listeners.push(listener);
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  throwIfAborted(): void {
    if (this.reason) throw this.reason;
  }
}
