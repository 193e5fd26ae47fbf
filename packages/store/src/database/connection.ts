import { closeSync, openSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SumeruError } from "@sumeru/core";
import Database from "better-sqlite3";

interface Prepared {
  statement: Database.Statement;
  /** The library names each row's fields anew, which takes longer than most queries. This does it from an array. */
  named(values: unknown[]): unknown;
}

function prepare(db: Database.Database, sql: string): Prepared {
  const statement = db.prepare(sql);
  const names = statement.reader
    ? statement
        .raw()
        .columns()
        .map(({ name }) => name)
    : [];
  return {
    statement,
    named(values) {
      const row: Record<string, unknown> = {};
      for (let at = 0; at < names.length; at++) row[names[at] as string] = values[at];
      return row;
    },
  };
}

/** A SQLite connection that prepares each statement once. */
export class Connection {
  readonly raw: Database.Database;
  readonly #statements = new Map<string, Prepared>();
  readonly #transaction: <Result>(work: () => Result) => Result;
  /** Brings the database up to date before anything more is asked of it. It must unset itself. */
  beforeNextUse: (() => void) | undefined;

  constructor(file: string, options?: Database.Options) {
    this.raw = new Database(file, options);
    this.#transaction = this.raw.transaction((work) => work()) as Connection["transaction"];
  }

  /** Runs `work` in one transaction, which also makes its reads one snapshot. */
  transaction<Result>(work: () => Result): Result {
    this.beforeNextUse?.();
    return this.#transaction(work);
  }

  /** Reads without `beforeNextUse`. */
  asItIs<Result>(read: () => Result): Result {
    const { beforeNextUse } = this;
    this.beforeNextUse = undefined;
    try {
      return read();
    } finally {
      this.beforeNextUse = beforeNextUse;
    }
  }

  #prepared(sql: string): Prepared {
    this.beforeNextUse?.();
    const known = this.#statements.get(sql);
    if (known) return known;
    const prepared = prepare(this.raw, sql);
    this.#statements.set(sql, prepared);
    return prepared;
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.#prepared(sql).statement.run(...values);
  }

  /** Gives the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.run(sql, ...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    const { statement, named } = this.#prepared(sql);
    const row = statement.get(...values) as unknown[] | undefined;
    return row && (named(row) as Row);
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    const { statement, named } = this.#prepared(sql);
    return (statement.all(...values) as unknown[][]).map(named) as Row[];
  }

  /** The connection cannot write until the iteration has ended. */
  *each<Row>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    const { named } = this.#prepared(sql);
    for (const row of this.tuples(sql, ...values)) yield named(row) as Row;
  }

  /** As `each`, with each row as an array, which is quicker. */
  tuples<Row extends unknown[]>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    return this.#prepared(sql).statement.iterate(...values) as IterableIterator<Row>;
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return (this.#prepared(sql).statement.all(...values) as [Value][]).map((row) => row[0]);
  }

  /** The first column of a query's first row. */
  value<Value = number>(sql: string, ...values: unknown[]): Value {
    return (this.#prepared(sql).statement.get(...values) as [Value] | undefined)?.[0] as Value;
  }

  close(): void {
    this.raw.close();
  }
}

/** Makes a missing file private to its owner. SQLite gives a database's WAL the same mode. */
export function privateFile(file: string): string {
  try {
    // An existing file is left unopened: closing it would drop the locks that SQLite holds on it in this process.
    closeSync(openSync(file, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return file;
}

export function removeDatabase(file: string): void {
  // The WAL goes first: left behind by a crash, it would be taken for that of the next database of this name.
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

export function hasSqliteCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Database.SqliteError && codes.some((code) => error.code.startsWith(`SQLITE_${code}`));
}

/** A database that spills from memory into a nameless temporary file, and is gone once it is closed. */
export function scratchDatabase(schema: string): Connection {
  const db = new Connection("");
  db.raw.exec(`PRAGMA cache_size = -4000; ${schema}; BEGIN`);
  return db;
}

/**
 * Moves the WAL into the database and empties it. It waits for other threads' reads without blocking this one.
 * `settle` ends this connection's own transaction before each try.
 */
export async function emptyWal(db: Connection, settle?: () => void): Promise<void> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(10)) {
    settle?.();
    const patience = db.raw.pragma("busy_timeout", { simple: true });
    db.raw.pragma("busy_timeout = 0");
    try {
      if (db.raw.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0) return;
    } finally {
      db.raw.pragma(`busy_timeout = ${patience}`);
    }
  }
  throw new SumeruError("record_error", `Another program keeps reading ${db.raw.name}, so its WAL cannot be cleared.`);
}
