import { existsSync } from "node:fs";
import { join } from "node:path";
import { Connection, privateFile, removeDatabase } from "./connection.ts";

export const journalFile = (dataDir: string): string => join(dataDir, "journal.db");

/**
 * Numbered notes of changes that the record has not committed yet. A note takes one page to put on disk, where the
 * change itself takes a page of every table and index that it touches.
 */
export class Journal {
  #db: Connection | undefined;
  #clearedUpTo = 0;

  constructor(
    private readonly file: string,
    private readonly synchronous: "FULL" | "OFF",
  ) {}

  /** Returns when the note is on disk. Those up to `committed` are no longer needed. */
  add(id: number, note: string, committed: number): void {
    const db = this.#open();
    const insert = () => db.run("INSERT INTO notes VALUES (?, ?)", id, note);
    if (committed === this.#clearedUpTo) return void insert();
    db.transaction(() => {
      db.run("DELETE FROM notes WHERE id <= ?", committed);
      insert();
    });
    this.#clearedUpTo = committed;
  }

  after(id: number): { id: number; note: string }[] {
    if (!this.#db && !existsSync(this.file)) return [];
    return this.#open().all("SELECT id, note FROM notes WHERE id > ? ORDER BY id", id);
  }

  close(): void {
    this.#db?.close();
    this.#db = undefined;
  }

  /** Leaves no byte of any note. */
  remove(): void {
    this.close();
    removeDatabase(this.file);
  }

  #open(): Connection {
    if (this.#db) return this.#db;
    const db = new Connection(privateFile(this.file));
    try {
      // A short WAL is soon written over in place, and then a sync has no file size to update.
      db.raw.exec(`
        PRAGMA locking_mode = EXCLUSIVE;
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = ${this.synchronous};
        PRAGMA wal_autocheckpoint = 128;
        CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, note TEXT NOT NULL) STRICT`);
    } catch (error) {
      db.close();
      throw error;
    }
    this.#db = db;
    return db;
  }
}
