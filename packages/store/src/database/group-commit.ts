import { messageOf, SumeruError } from "@sumeru/core";
import type { Connection } from "./connection.ts";

interface Write {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs `work` in a transaction and resolves once that is on disk. It may run twice, so it changes only the database. */
export type Commit = <Result>(work: () => Result) => Promise<Result>;

/** All the writes of one tick share one transaction, and so one fsync. */
export function groupCommit(db: Connection, onCommit: () => void): Commit {
  const waiting: Write[] = [];

  function commit(writes: Write[]): void {
    try {
      const results = db.transaction(() => writes.map((write) => write.work()));
      for (const [position, write] of writes.entries()) write.resolve(results[position]);
      onCommit();
    } catch (error) {
      if (writes.length === 1) writes[0]?.reject(asRecordError(error));
      else for (const write of writes) commit([write]);
    }
  }

  return (work) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ work, resolve, reject }) === 1) setImmediate(() => commit(waiting.splice(0)));
    });
}

export function asRecordError(error: unknown): SumeruError {
  if (error instanceof SumeruError) return error;
  const message = `The record could not be written: ${messageOf(error)}. Check the data directory's disk for room.`;
  return new SumeruError("record_error", message, { cause: error });
}
