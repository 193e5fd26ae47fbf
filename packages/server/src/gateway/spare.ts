import { statSync } from "node:fs";
import { Agent } from "./agent.ts";
import { fingerprint } from "./fingerprint.ts";
import type { Gateway, Place } from "./gateway.ts";

/** Lets the answer that has just ended reach its caller before a new process takes the processor. */
const delayMs = 20;

interface Prepared {
  agent: Agent;
  started: Promise<void>;
  /** What was on disk before it started. */
  fingerprint: string;
}

/** An agent started ahead of need, on the guess that the next new session is like the last. */
export class Spare {
  #prepared: Prepared | null = null;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(private readonly gateway: Gateway) {}

  prepare(place: () => Place): void {
    if (!this.gateway.settings.spare || !this.gateway.adapter.startupPaths) return;
    clearTimeout(this.#timer);
    // A spare that fails costs nothing but time: the next session starts its own agent, and reports why.
    this.#timer = setTimeout(() => this.#start(place).catch(() => undefined), delayMs).unref();
  }

  /** The spare, if it was started for this place and nothing that it read has changed since. */
  async take(place: Place): Promise<Prepared | null> {
    const prepared = this.#prepared;
    if (!prepared || !this.#serves(place)) return null;
    this.#prepared = null;
    this.gateway.pool.markBusy(prepared.agent);
    const now = await this.#fingerprint(place).catch(() => null);
    if (now === prepared.fingerprint && prepared.agent.alive) return prepared;
    void prepared.agent.close();
    return null;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#prepared?.agent.close();
  }

  #serves({ cwd, model }: Place): boolean {
    const agent = this.#prepared?.agent;
    return agent?.alive === true && agent.place.cwd === cwd && agent.place.model === model;
  }

  async #start(nextPlace: () => Place): Promise<void> {
    const { pool } = this.gateway;
    const place = nextPlace();
    if (this.#serves(place)) return;
    await this.#prepared?.agent.close();
    const before = await this.#fingerprint(place);
    if (before === null || this.#closed || this.#prepared?.agent.alive || pool.taken >= pool.size) return;
    const agent = new Agent(this.gateway, place, null);
    const prepared = { agent, started: agent.start(), fingerprint: before };
    this.#prepared = prepared;
    await prepared.started;
    if (this.#prepared === prepared && agent.alive) pool.markIdle(agent);
  }

  async #fingerprint(place: Place): Promise<string | null> {
    const { adapter } = this.gateway;
    const [config, launch] = [this.gateway.configFor(place), this.gateway.launch(place.cwd)];
    const [state, files] = await Promise.all([
      adapter.startupState?.(config, launch),
      Promise.resolve(adapter.startupPaths?.(config, launch) ?? []).then(fingerprint),
    ]);
    // A folder that was removed and made again has the same name, but the spare would still sit in the old one.
    const { ino, birthtimeNs } = statSync(place.cwd, { bigint: true });
    return files === null || state === null ? null : `${ino} ${birthtimeNs} ${state}\n${files}`;
  }
}
