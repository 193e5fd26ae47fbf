import { closeSync, openSync } from "node:fs";
import Database from "better-sqlite3";

/** A SQLite connection that prepares each statement once. */
export class Connection {
  readonly raw: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  /** Runs `work` in one transaction, which also makes its reads one snapshot. */
  readonly transaction: <Result>(work: () => Result) => Result;

  constructor(file: string, options?: Database.Options) {
    this.raw = new Database(file, options);
    this.transaction = this.raw.transaction((work) => work()) as Connection["transaction"];
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.raw.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.#statement(sql).run(...values);
  }

  /** Gives the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.run(sql, ...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  /** The connection cannot write until the iteration has ended. */
  each<Row>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    return this.#statement(sql).iterate(...values) as IterableIterator<Row>;
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    const statement = this.#statement(sql).pluck();
    return statement.all(...values) as Value[];
  }

  /** The first column of a query with exactly one row. */
  value<Value = number>(sql: string, ...values: unknown[]): Value {
    return this.column<Value>(sql, ...values)[0] as Value;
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

export function hasSqliteCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Database.SqliteError && codes.some((code) => error.code.startsWith(`SQLITE_${code}`));
}
