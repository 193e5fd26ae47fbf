import type { Write, Writer } from "./writer.ts";

interface Waiting extends Write {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs `work` in a transaction and resolves once that is on disk. It may run twice, so it changes only the database. */
export type Commit = <Result>(work: () => Result, journalling?: Omit<Write<Result>, "work">) => Promise<Result>;

const maxTicks = 8;

/** Writes share one transaction, and so one fsync, for as long as each tick brings more. */
export function groupCommit(writer: Writer): Commit {
  const waiting: Waiting[] = [];

  function commit(writes: Waiting[]): void {
    try {
      const results = writer.write(writes);
      for (const [position, write] of writes.entries()) write.resolve(results[position]);
    } catch (error) {
      if (writes.length === 1) writes[0]?.reject(error);
      else for (const write of writes) commit([write]);
    }
  }

  function commitWaiting(seen = 0, ticks = 0): void {
    if (waiting.length > seen && ticks < maxTicks) return void setImmediate(commitWaiting, waiting.length, ticks + 1);
    const writes = waiting.splice(0);
    try {
      writer.assertRoom();
      commit(writes);
    } catch (error) {
      for (const write of writes) write.reject(error);
    }
  }

  return (work, journalling) =>
    new Promise((resolve, reject) => {
      const write = { work, note: journalling?.note, noted: journalling?.noted, resolve, reject };
      if (waiting.push(write) === 1) setImmediate(commitWaiting);
    });
}
