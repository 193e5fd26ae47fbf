import { setImmediate as nextTick } from "node:timers/promises";
import type { StoredEvent } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { append, recordable } from "../log/append.ts";
import type { LogEntry } from "../store.ts";
import { inTurn } from "../threads/in-turn.ts";
import { journalBytes } from "./journal.ts";
import type { Keeper } from "./keeper.ts";
import type { Append, Tails } from "./tails.ts";

/** In characters. More is not worth writing twice. */
const maxNoted = journalBytes / 4;
const maxTicks = 4;

/** Runs `work` in a transaction and resolves once that is on disk. It may run twice, so it changes only the database. */
export type Commit = <Result>(work: () => Result) => Promise<Result>;

interface Write {
  work(): unknown;
  append?: Append;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Makes writes in the order of the calls. Those that wait together share one trip to the disk. */
export class WriteQueue {
  readonly #waiting: Write[] = [];
  readonly #inTurn = inTurn();

  constructor(
    private readonly db: Connection,
    private readonly keeper: Keeper,
    private readonly tails: Tails,
  ) {}

  readonly commit: Commit = (work) => this.#add(work);

  async append(sessionId: string, given: LogEntry[]): Promise<StoredEvent[]> {
    const [entries, at] = [given.map(recordable), Date.now()];
    return await this.#add(() => append(this.db, sessionId, entries, at), { sessionId, entries, at });
  }

  /** Resolves when the journal holds nothing that was written before this call. */
  dropJournal(): Promise<void> {
    return this.#inTurn(async () => this.keeper.dropJournal());
  }

  #add<Result>(work: () => Result, append?: Append): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ work, append, resolve, reject }) === 1) void this.#inTurn(() => this.#writeWaiting());
    });
  }

  async #writeWaiting(): Promise<void> {
    // Each trip to the disk costs as much as several messages, so it waits for as long as each tick brings more.
    for (let [seen, ticks] = [0, 0]; this.#waiting.length > seen && ticks < maxTicks; ticks++) {
      seen = ticks === 0 ? 1 : this.#waiting.length;
      await nextTick();
    }
    const writes = this.#waiting.splice(0);
    if (!(await this.#note(writes).catch(() => false))) this.#commit(writes);
  }

  async #note(writes: Write[]): Promise<boolean> {
    const appends: Append[] = [];
    let size = 0;
    for (const { append } of writes) {
      if (!append) return false;
      appends.push(append);
      for (const { json } of append.entries) size += json.length;
    }
    const draft = size <= maxNoted && this.tails.draft(appends);
    if (!draft || !(await this.keeper.note(draft))) return false;
    for (const [at, { events }] of draft.entries()) writes[at]?.resolve(events.map(({ stored }) => stored));
    return true;
  }

  #commit(writes: Write[]): void {
    try {
      const results = this.keeper.commit(() => writes.map((write) => write.work()));
      for (const [at, write] of writes.entries()) write.resolve(results[at]);
    } catch (error) {
      if (writes.length === 1) return void writes[0]?.reject(error);
      try {
        // Without room even for what was noted, none of them can be made. Otherwise each gets its own answer.
        this.keeper.settle();
        for (const write of writes) this.#commit([write]);
      } catch (cause) {
        for (const write of writes) write.reject(cause);
      }
    }
  }
}
