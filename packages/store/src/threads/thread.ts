import { MessagePort, Worker } from "node:worker_threads";
import { SumeruError } from "@sumeru/core";
import { fromWire, type WireError } from "./errors.ts";
import type { Jobs } from "./worker.ts";

export interface Call {
  id: number;
  kind: keyof Jobs;
  name: string;
  args: unknown[];
}

type Remote<Local> = {
  [Name in keyof Local]: Local[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** A worker thread that starts with its first job and ends when it has been idle for a while. */
export class Thread {
  #worker: Worker | undefined;
  #ending: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;
  #lastId = 0;
  readonly #calls = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();

  constructor(
    private readonly dataDir: string,
    private readonly idleMs: number,
    private readonly commit: () => void,
  ) {}

  /** The jobs of one kind, as functions that run on this thread. The record commits first, so they see all of it. */
  jobs<Kind extends keyof Jobs>(kind: Kind): Remote<Jobs[Kind]> {
    return this.#remote(kind, this.commit);
  }

  /** The same for a job that needs no commit, and so also runs on a full disk. */
  jobsWithoutCommit<Kind extends keyof Jobs>(kind: Kind): Remote<Jobs[Kind]> {
    return this.#remote(kind, () => {});
  }

  #remote<Kind extends keyof Jobs>(kind: Kind, before: () => void): Remote<Jobs[Kind]> {
    const get = (_: object, name: string) => this.#call.bind(this, before, kind, name);
    return new Proxy({}, { get }) as Remote<Jobs[Kind]>;
  }

  async #call(before: () => void, kind: keyof Jobs, name: string, ...args: unknown[]): Promise<unknown> {
    if (this.#isClosed) throw stopping();
    before();
    clearTimeout(this.#idle);
    this.#worker ??= this.#start();
    const id = ++this.#lastId;
    const ports = args.filter((arg) => arg instanceof MessagePort);
    this.#worker.ref();
    this.#worker.postMessage({ id, kind, name, args } satisfies Call, ports);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #start(): Worker {
    const worker = new Worker(new URL("./store-worker.js", import.meta.url), {
      workerData: this.dataDir,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    worker.on("message", ({ id, result, error }: { id: number; result: unknown; error?: WireError }) => {
      const call = this.#calls.get(id);
      if (!call) return;
      this.#calls.delete(id);
      if (error) call.reject(fromWire(error));
      else call.resolve(result);
      if (this.#calls.size > 0) return;
      worker.unref();
      this.#idle = setTimeout(() => this.#end(), this.idleMs).unref();
    });
    return worker.on("error", (error) => this.#worker === worker && this.#end(error));
  }

  #end(reason?: unknown): void {
    clearTimeout(this.#idle);
    for (const call of this.#calls.values()) call.reject(reason);
    this.#calls.clear();
    if (this.#worker) this.#ending = this.#worker.terminate();
    this.#worker = undefined;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#end(stopping());
    await this.#ending;
  }
}

const stopping = () => new SumeruError("interrupted", "The server is stopping. Try again once it is back.");
