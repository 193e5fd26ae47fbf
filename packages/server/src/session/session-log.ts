import { type Failure, isClosing, messageOf, SumeruError } from "@sumeru/core";
import type { LogEntry, Store } from "@sumeru/store";

const retryMs = 1000;
const textEveryMs = 8;

interface Write {
  entries: LogEntry[];
  /** Whether the entries wait for room when the record refuses them. */
  keep: boolean;
  settle(error: SumeruError | null): void;
}

/**
 * The writing end of one session's log. What is written in one tick is one append, and appends never
 * overlap, so no entry is ever on disk without those before it.
 */
export class SessionLog {
  /** The id of the last event that was written through here. */
  lastWrittenId: number | undefined;
  /** The index of the last user turn that was written through here. The agent's own work may have come after it. */
  lastMessageIndex = -1;
  /** The same for a turn of any other role. */
  lastAnswerIndex = -1;
  readonly #readers = new Set<() => void>();
  #outbox: Write[] = [];
  /** What the record has refused. It goes first when there is room again. */
  #held: LogEntry[] = [];
  #writing = false;
  #retry: NodeJS.Timeout | undefined;
  #wakeIsDue = false;
  #wokenAt = 0;

  constructor(
    readonly sessionId: string,
    private readonly store: Store,
    private readonly onFailure: (error: SumeruError) => void,
  ) {}

  /** Whether all that was written is on disk. */
  get settled(): boolean {
    return !this.#writing && this.#held.length === 0;
  }

  get hasReaders(): boolean {
    return this.#readers.size > 0;
  }

  /** Resolves when the entry is on disk, or has been refused and is being held. */
  write(entry: LogEntry): Promise<unknown> {
    return this.#enqueue([entry], true);
  }

  /** Writes all of the entries, or rejects and forgets them. */
  async writeOrRefuse(entries: LogEntry[]): Promise<void> {
    const error = await this.#enqueue(entries, false);
    if (error) throw error;
  }

  /** The runs that have ended although the record could not take their closing event. */
  unrecordedEnds(): { runId: string; value: Failure }[] {
    return this.#held.filter((entry) => entry.event === "error");
  }

  /** Calls the reader whenever there may be something new, until the returned function is called. */
  watch(reader: () => void): () => void {
    this.#readers.add(reader);
    return () => this.#readers.delete(reader);
  }

  wakeReaders(): void {
    for (const reader of this.#readers) reader();
  }

  /** For new text. The first goes out in the next tick, and more no oftener than a screen could show it. */
  wakeReadersSoon(): void {
    if (this.#wakeIsDue) return;
    this.#wakeIsDue = true;
    const wake = (): void => {
      this.#wakeIsDue = false;
      this.#wokenAt = performance.now();
      // Otherwise the append that is under way will wake them.
      if (!this.#writing) this.wakeReaders();
    };
    if (performance.now() - this.#wokenAt < textEveryMs) setTimeout(wake, textEveryMs);
    else setImmediate(wake);
  }

  /** Waits for what is on its way to disk, and tries once more to write what is held. */
  async flush(): Promise<void> {
    if (!this.settled) await this.#enqueue([], false);
  }

  /** Flushes, and then drops what is still held. */
  async close(): Promise<void> {
    await this.flush();
    clearTimeout(this.#retry);
    this.#held = [];
  }

  #enqueue(entries: LogEntry[], keep: boolean): Promise<SumeruError | null> {
    if (!this.#writing) setImmediate(() => this.#writeOutbox());
    this.#writing = true;
    return new Promise((settle) => this.#outbox.push({ entries, keep, settle }));
  }

  async #writeOutbox(): Promise<void> {
    clearTimeout(this.#retry);
    const writes = this.#outbox;
    this.#outbox = [];
    let failure: SumeruError | null = null;
    try {
      const entries = [...this.#held];
      for (const write of writes) entries.push(...write.entries);
      for (const { id, event, value } of entries.length > 0 ? await this.store.append(this.sessionId, entries) : []) {
        this.lastWrittenId = id;
        if (event === "turn") this[value.role === "user" ? "lastMessageIndex" : "lastAnswerIndex"] = value.index;
      }
      this.#held = [];
    } catch (error) {
      failure = new SumeruError("record_error", messageOf(error), { cause: error });
      this.#hold(writes, failure);
    }
    this.#writing = this.#outbox.length > 0;
    if (this.#writing) setImmediate(() => this.#writeOutbox());
    for (const write of writes) write.settle(failure);
    this.wakeReaders();
  }

  #hold(writes: Write[], failure: SumeruError): void {
    const kept = writes.flatMap((write) => (write.keep ? write.entries : []));
    // Its caller is about to be told that the run failed, so the record must come to say the same.
    const value = { error: failure.code, message: failure.message };
    for (const entry of kept) this.#held.push(isClosing(entry) ? { event: "error", runId: entry.runId, value } : entry);
    if (this.#held.length > 0) this.#retry = setTimeout(() => this.#enqueue([], false), retryMs).unref();
    if (kept.length > 0) this.onFailure(failure);
  }
}
