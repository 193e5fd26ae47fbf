import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Recalled } from "@sumeru/core";
import type { Scope, Stretch, TurnKey } from "@sumeru/store";
import { type Backend, endsWithin, type Query, type Surroundings } from "../backend.ts";
import type { EverosSettings } from "../config.ts";
import { EverosApi, type Summary } from "./api.ts";
import { Deliveries } from "./deliveries.ts";
import { keepRunning } from "./local-server.ts";
import { Names, stretchId, stretchIn } from "./names.ts";

const mostAgents = 5;
const longestQuery = 2000;
/** EverOS lists a summary within 15 s, but its keyword search can miss it until its upkeep, which runs each minute. */
const [listingLagMs, searchLagMs] = [15_000, 90_000];

/** Recall from what EverOS's model has written about the record. */
export class EverosBackend implements Backend {
  readonly #stopped = new AbortController();
  readonly #api: EverosApi;
  readonly #names: Names;
  readonly #deliveries: Deliveries;
  /** The stretches that were flushed within `searchLagMs`. */
  readonly #fresh = new Set<{ project: string; stretch: Stretch; awaitedUntil: number }>();
  #running: Promise<unknown> | undefined;

  constructor(
    private readonly house: Surroundings,
    private readonly settings: EverosSettings,
  ) {
    setMaxListeners(0, this.#stopped.signal);
    this.#api = new EverosApi(settings, this.#stopped.signal);
    this.#names = new Names(settings);
    const onFlush = ({ project }: Scope, stretch: Stretch) => {
      const flushed = { project, stretch, awaitedUntil: Date.now() + listingLagMs };
      this.#fresh.add(flushed);
      setTimeout(() => this.#fresh.delete(flushed), searchLagMs).unref();
    };
    this.#deliveries = new Deliveries(
      { store: house.store, api: this.#api, names: this.#names, settings, onFlush },
      house.logger,
    );
  }

  start(): void {
    const { store, gateways } = this.house;
    const { url, start } = this.settings;
    const { signal } = this.#stopped;
    for (const { project, sessionId } of store.memory.stretches.owed(this.#names.service, gateways)) {
      this.notice({ project, gateways }, sessionId);
    }
    this.#running = Promise.all([this.#deliveries.run(signal), start && keepRunning(url, start, this.house, signal)]);
  }

  notice(scope: Scope, sessionId: string): void {
    this.#deliveries.add(scope, sessionId);
  }

  async recall(scope: Scope, query: Query): Promise<Recalled[]> {
    const { memory } = this.house.store;
    await endsWithin(query.patienceMs, this.#catchUp(scope, query.exceptSession, Date.now() + query.patienceMs));
    const [tracks, turns] = await Promise.all([
      this.#search(scope, query),
      memory.recall(scope, { ...query, limit: query.limit + 20 }),
    ]);
    const summaries = await memory.sift(scope, query, byRank(tracks));
    return byRank([summaries, turns.filter((turn) => this.#isAwaited(turn, summaries))]).slice(0, query.limit);
  }

  turnsBehind(id: string): TurnKey[] | undefined {
    const stretch = this.#stretchOf(id);
    if (!stretch) return undefined;
    const { sessionId, first, next } = stretch;
    return Array.from({ length: next - first }, (_, step) => ({ sessionId, index: first + step }));
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#running;
  }

  /** The user's track, and then each agent's. */
  async #search(scope: Scope, { method, patienceMs, ...query }: Query): Promise<Recalled[][]> {
    const { memory } = this.house.store;
    const agents = new Set(memory.stretches.agents(scope).map((gateway) => this.#names.agent(gateway)));
    const owners = [
      { user_id: this.#names.user },
      ...[...agents].slice(0, mostAgents).map((agent_id) => ({ agent_id })),
    ];
    const text = [query.text, ...query.context].map((it) => it.slice(0, longestQuery).toWellFormed()).join("\n");
    // Some of what it finds is hidden here, so it is asked for more.
    const request = { ...this.#names.place(scope.project), query: text, top_k: Math.min(100, 20 + 2 * query.limit) };
    const tracks = await Promise.all(
      owners.map((owner) => {
        // A hybrid search of an agent's track needs a reranker.
        const how = "agent_id" in owner && method === "hybrid" ? "vector" : method;
        return this.#api.search({ ...request, ...owner, method: how }, patienceMs);
      }),
    );
    return tracks.map((track) =>
      track
        .sort((a, b) => b.score - a.score)
        .flatMap((summary) => this.#toMemory(scope, summary) ?? [])
        .filter(({ sessionId }) => sessionId !== query.exceptSession),
    );
  }

  /** Makes what other sessions have just said recallable. The search that follows reports any failure. */
  async #catchUp(scope: Scope, exceptSession: string | undefined, deadline: number): Promise<void> {
    await this.#deliveries.flush(scope, exceptSession);
    const place = this.#names.place(scope.project);
    for (const flushed of this.#fresh) {
      while (flushed.project === scope.project && Date.now() < Math.min(deadline, flushed.awaitedUntil)) {
        const isListed = await this.#api
          .hasIndexed(place, this.#names.user, stretchId(flushed.stretch))
          .catch(() => true);
        if (isListed) flushed.awaitedUntil = 0;
        else await sleep(100);
      }
    }
  }

  /** Whether a turn is too new for EverOS to have found, with none of these summaries standing for it. */
  #isAwaited({ sessionId, index }: Recalled, summaries: Recalled[]): boolean {
    const last = this.house.store.memory.stretches.find(this.#names.service, sessionId);
    const turn = index ?? 0;
    if (!last || turn >= (last.delivered ? last.next : last.first)) return true;
    return [...this.#fresh].some(
      ({ stretch }) =>
        stretch.sessionId === sessionId &&
        turn >= stretch.first &&
        turn < stretch.next &&
        !summaries.some(({ id }) => id.startsWith(`${stretchId(stretch)}:`)),
    );
  }

  #stretchOf(id: string): Stretch | null {
    const key = stretchIn(id);
    return key ? this.house.store.memory.stretches.find(this.#names.service, key.sessionId, key.first) : null;
  }

  /** EverOS cannot delete, so what it wrote from a forgotten or purged turn is hidden here. */
  #toMemory(scope: Scope, { id, session_id, timestamp, parts, score }: Summary): Recalled | undefined {
    const { store } = this.house;
    const stretch = this.#stretchOf(session_id ?? "");
    const session = stretch && store.memory.stretches.isIntact(scope, stretch) && store.session(stretch.sessionId);
    if (!session) return undefined;
    return {
      id: `${session_id}:${id}`,
      sessionId: session.id,
      index: null,
      gateway: session.gateway,
      role: null,
      content: parts.filter(Boolean).join("\n"),
      shortened: false,
      timestamp: timestamp.toISOString(),
      score,
    };
  }
}

/** Scores do not compare between lists. */
const byRank = (lists: Recalled[][]): Recalled[] =>
  lists
    .flatMap((list) => list.map((memory, rank) => ({ ...memory, score: 1 / (rank + 1) })))
    .sort((a, b) => b.score - a.score);
