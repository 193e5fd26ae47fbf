import { messageOf, SumeruError } from "@sumeru/core";
import type { Connection } from "./connection.ts";
import type { Journal } from "./journal.ts";

/** How many characters of notes, and for how long, the journal stands in for the record's own commit. */
export const maxNoted = 128 * 1024;
const maxNotedMs = 250;

/** `work` may run more than once, so it changes only the database. */
export interface Write<Result = unknown> {
  work(): Result;
  /** JSON from which `redo` can do the same work. Without it, the record itself commits. */
  note?(result: Result): string | undefined;
  /** Called as soon as the journal has the note, unless the record commits at once. */
  noted?(result: Result): void;
}

interface WriterHooks {
  /** Does the work of these notes again, after the transaction that held it was lost. */
  redo(notes: unknown[]): void;
  /** The record has committed all that was written. */
  committed(): void;
}

/**
 * Puts writes on disk. Small ones stay in the record's open transaction, where this connection reads them, and a note
 * in the journal makes them durable. The record commits them in bulk, and does them again from the notes if that
 * transaction is lost.
 */
export class Writer {
  /** The last note that the record has committed, and the last that was made. */
  #committed: number;
  #noted: number;
  #notedSize = 0;
  #timer: NodeJS.Timeout | undefined;
  #hasFailed = false;

  constructor(
    private readonly db: Connection,
    private readonly journal: Journal,
    private readonly hooks: WriterHooks,
  ) {
    this.#committed = db.value("SELECT note FROM journal_position");
    this.#noted = this.#committed;
  }

  /** Does again what a crash left in the journal alone. */
  recover(): void {
    this.#noted = this.journal.after(this.#committed).at(-1)?.id ?? this.#committed;
    if (this.#isBehind) this.#begin();
    this.#trySettle();
  }

  /** Throws while the record has no room for what the journal holds already. */
  assertRoom(): void {
    if (this.#hasFailed) this.settle();
  }

  /** Makes all of the writes or none, and returns when they are on disk. */
  write(writes: Write[]): unknown[] {
    this.#begin();
    let isNoted = false;
    let results: unknown[];
    try {
      results = this.db.transaction(() => {
        const results = writes.map((write) => write.work());
        isNoted = this.#note(writes.map((write, at) => write.note?.(results[at])));
        return results;
      });
    } catch (error) {
      if (!this.db.raw.inTransaction || !this.#isBehind) this.#rollBack();
      throw asRecordError(error);
    }
    if (isNoted) for (const [at, write] of writes.entries()) write.noted?.(results[at]);
    else this.#commit();
    return results;
  }

  /** Commits the record, so that other connections see all that was written. */
  settle(): void {
    if (!this.#isBehind) return;
    this.#begin();
    this.#commit();
  }

  /** A failure loses nothing, and the next write or `settle` reports it. */
  #trySettle(): void {
    try {
      this.settle();
    } catch {}
  }

  /** Settles, and leaves no copy of anything in the journal. */
  dropJournal(): void {
    this.settle();
    this.journal.remove();
  }

  close(): void {
    this.#trySettle();
    if (this.#isBehind) this.journal.close();
    else this.journal.remove();
  }

  get #isBehind(): boolean {
    return this.#noted > this.#committed;
  }

  #note(notes: (string | undefined)[]): boolean {
    if (notes.includes(undefined)) return false;
    const note = `[${notes.join()}]`;
    if (this.#notedSize + note.length > maxNoted) return false;
    this.journal.add(this.#noted + 1, note, this.#committed);
    this.#noted++;
    this.#notedSize += note.length;
    this.#timer ??= setTimeout(() => this.#trySettle(), maxNotedMs).unref();
    return true;
  }

  #begin(): void {
    if (this.db.raw.inTransaction) return;
    try {
      this.db.run("BEGIN IMMEDIATE");
      if (this.#isBehind) this.#redo();
    } catch (error) {
      if (this.db.raw.inTransaction) this.db.run("ROLLBACK");
      throw asRecordError(error);
    }
  }

  #redo(): void {
    const notes = this.journal.after(this.#committed);
    if (notes[0]?.id !== this.#committed + 1) {
      const wayOut = "If you put back an older record.db on purpose, remove the journal.db files";
      throw new SumeruError("record_error", `journal.db does not continue this record. ${wayOut}`);
    }
    this.hooks.redo(notes.flatMap(({ note }) => JSON.parse(note)));
  }

  #commit(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      if (this.#isBehind) this.db.run("UPDATE journal_position SET note = ?", this.#noted);
      this.db.run("COMMIT");
    } catch (error) {
      this.#hasFailed = true;
      this.#rollBack();
      throw asRecordError(error);
    }
    this.#hasFailed = false;
    this.#committed = this.#noted;
    this.#notedSize = 0;
    this.hooks.committed();
  }

  /** Takes back all but what the journal has promised. */
  #rollBack(): void {
    if (this.db.raw.inTransaction) this.db.run("ROLLBACK");
    if (this.#isBehind) this.#begin();
  }
}

export function asRecordError(error: unknown): SumeruError {
  if (error instanceof SumeruError) return error;
  const message = `The record could not be written: ${messageOf(error)}. Check the data directory's disk for room.`;
  return new SumeruError("record_error", message, { cause: error });
}
