import { setMaxListeners } from "node:events";
import { type Recalled, SumeruError } from "@sumeru/core";
import type { Meaning, Scope } from "@sumeru/store";
import { type Backend, endsWithin, type Query, type Surroundings } from "../backend.ts";
import { ServiceError } from "../service.ts";
import { Embedder } from "./embedder.ts";

const batchTexts = 32;
const batchTimeoutMs = 120_000;
/** An import of history is then indexed in a few large steps. */
const settleMs = 500;

/** Recall from the record itself. */
export class LocalBackend implements Backend {
  readonly #stopped = new AbortController();
  readonly #embedder: Embedder | undefined;
  readonly #due = new Map<string, NodeJS.Timeout>();
  readonly #embedding = new Map<string, Promise<void>>();

  constructor(private readonly house: Surroundings) {
    const { embeddings } = house.settings;
    setMaxListeners(0, this.#stopped.signal);
    this.#embedder = embeddings && new Embedder(embeddings, this.#stopped.signal);
  }

  start(): void {}

  notice(scope: Scope): void {
    if (this.#due.has(scope.project) || this.#stopped.signal.aborted) return;
    const prepare = () => {
      this.#due.delete(scope.project);
      const embedder = this.house.settings.method !== "keyword" && this.#embedder;
      // The next recall meets the same failure, and reports it.
      (embedder ? this.#embed(scope, embedder) : this.house.store.memory.prepare(scope)).catch(() => {});
    };
    this.#due.set(scope.project, setTimeout(prepare, settleMs).unref());
  }

  async recall(scope: Scope, { method, patienceMs, ...query }: Query): Promise<Recalled[]> {
    if (method === "keyword") return this.house.store.memory.recall(scope, query);
    const meaning = await this.#meaningOf(scope, query.text, method === "hybrid", patienceMs).catch((error) => {
      if (!(query.onlyRelevant && error instanceof ServiceError)) throw error;
      this.house.logger.warn({ cause: error.fault }, "recall went by keyword alone");
      return undefined;
    });
    return this.house.store.memory.recall(scope, { ...query, meaning });
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    for (const timer of this.#due.values()) clearTimeout(timer);
  }

  async #meaningOf(scope: Scope, text: string, withKeywords: boolean, patienceMs: number): Promise<Meaning> {
    const embedder = this.#embedder;
    if (!embedder)
      throw new SumeruError("invalid_request", "method: vector and hybrid need memory.embeddings in the config.");
    const [meaning] = await Promise.all([
      embedder.meaningOf(text, patienceMs),
      endsWithin(patienceMs, this.#embed(scope, embedder)),
    ]);
    return { ...meaning, withKeywords };
  }

  /** Gives each of a project's turns its vector. Callers share the work that is under way. */
  #embed(scope: Scope, embedder: Embedder): Promise<void> {
    const work =
      this.#embedding.get(scope.project) ??
      this.#embedAll(scope, embedder).finally(() => this.#embedding.delete(scope.project));
    this.#embedding.set(scope.project, work);
    return work;
  }

  async #embedAll(scope: Scope, embedder: Embedder): Promise<void> {
    const { memory } = this.house.store;
    for (;;) {
      const batch = await memory.unembedded(scope, embedder.model, batchTexts);
      if (batch.length === 0) return;
      const vectors = await embedder.embed(
        batch.map(({ text }) => text),
        batchTimeoutMs,
      );
      await memory.addVectors(
        scope,
        embedder.model,
        batch.map(({ seq }, at) => ({ seq, vector: vectors[at] as Float32Array })),
      );
    }
  }
}
