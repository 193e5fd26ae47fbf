import { messageOf, SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import type { Journal } from "./journal.ts";
import { type Draft, noteOf, type Tails } from "./tails.ts";

/** How often the database takes in what the journal holds. */
const stepMs = 100;
/**
 * With this many events in a step, it commits only at every fifth. A commit writes each page once, however many events
 * have changed it.
 */
const busy = { events: 400, steps: 5 };

export interface CommitWatcher {
  before(): void;
  after(): void;
}

/**
 * Keeps the database, the journal and the tails in step. The tails go into the database's open transaction as soon as
 * anything is asked of it, and again if that transaction is lost.
 */
export class Keeper {
  /** The last note that the database has committed, and the last that was made. */
  #committed: number;
  #noted: number;
  #timer: NodeJS.Timeout | undefined;
  #hasFailed = false;

  constructor(
    private readonly db: Connection,
    private readonly journal: Journal,
    private readonly tails: Tails,
    private readonly watcher?: CommitWatcher,
  ) {
    this.#committed = db.value("SELECT note FROM journal_position");
    this.#noted = this.#committed;
  }

  /** Takes in what a crash left in the journal alone. */
  recover(): void {
    try {
      for (const { id, text } of this.journal.read().filter(({ id }) => id > this.#committed)) {
        if (id !== ++this.#noted)
          throw new Error(`it begins with note ${id}, and the record ends with ${this.#committed}`);
        this.tails.restore(text);
      }
      if (this.#isBehind) this.#catchUp();
    } catch (error) {
      const wayOut = "If you put back another record.db on purpose, remove the file journal";
      throw new Error(`its journal does not continue its record: ${messageOf(error)}. ${wayOut}`, { cause: error });
    }
    attempt(() => this.settle());
  }

  /** Resolves when the draft is on disk and part of its logs, or to false if the database must take it itself. */
  async note(draft: Draft): Promise<boolean> {
    // No more is promised while the database has no room.
    if (this.#hasFailed) return false;
    if (!this.#isBehind) this.journal.rewind();
    const isNoted = await this.journal.add(this.#noted + 1, noteOf(draft)).catch(() => false);
    // A note that failed may be on disk all the same, so the commit that takes its place must count it.
    this.#noted++;
    if (!isNoted) return false;
    this.tails.add(draft);
    this.db.beforeNextUse = this.#catchUp;
    this.#timer ??= setTimeout(() => this.#step(1), stepMs).unref();
    return true;
  }

  /** Does the work or none of it, and commits it with all that was noted. */
  commit<Result>(work: () => Result): Result {
    this.watcher?.before();
    let result: Result;
    try {
      this.#catchUp();
      result = work();
      if (this.#isBehind) this.db.run("UPDATE journal_position SET note = ?", this.#noted);
      this.db.run("COMMIT");
    } catch (error) {
      this.#rollBack();
      this.#hasFailed ||= !(error instanceof SumeruError);
      throw asRecordError(error);
    }
    this.#afterCommit();
    return result;
  }

  /** Commits what was noted, so that other connections see it. */
  settle(): void {
    if (this.#isBehind) this.commit(() => {});
  }

  /** Leaves no copy of anything in the journal. No note may be under way. */
  dropJournal(): void {
    this.settle();
    this.journal.remove();
  }

  close(): void {
    attempt(() => this.settle());
    this.db.beforeNextUse = undefined;
    if (this.#isBehind) this.journal.close();
    else this.journal.remove();
  }

  get #isBehind(): boolean {
    return this.#noted > this.#committed;
  }

  #step(count: number): void {
    if (count < busy.steps && this.tails.size >= busy.events) {
      this.#timer = setTimeout(() => this.#step(count + 1), stepMs).unref();
      attempt(this.#catchUp);
    } else attempt(() => this.settle());
  }

  readonly #catchUp = (): void => {
    this.db.beforeNextUse = undefined;
    const isNew = !this.db.raw.inTransaction;
    try {
      if (isNew) this.db.run("BEGIN IMMEDIATE");
      this.tails.apply(isNew);
    } catch (error) {
      this.#rollBack();
      throw error;
    }
  };

  #afterCommit(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#hasFailed = false;
    this.#committed = this.#noted;
    this.tails.clear();
    this.watcher?.after();
  }

  #rollBack(): void {
    this.db.beforeNextUse = undefined;
    if (this.db.raw.inTransaction) this.db.run("ROLLBACK");
    if (this.#isBehind) this.db.beforeNextUse = this.#catchUp;
  }
}

/** A failure loses nothing, and the next write reports it. */
function attempt(work: () => void): void {
  try {
    work();
  } catch {}
}

export function asRecordError(error: unknown): SumeruError {
  if (error instanceof SumeruError) return error;
  const message = `The record could not be written: ${messageOf(error)}. Check the data directory's disk for room.`;
  return new SumeruError("record_error", message, { cause: error });
}
