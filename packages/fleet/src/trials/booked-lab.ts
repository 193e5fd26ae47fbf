import { setMaxListeners } from "node:events";
import { messageOf, SetupError } from "@sumeru/core";
import { type Lab, openLab, type Scene, Stage, type TrialOutput } from "@sumeru/lab";
import type { FleetConfig, House } from "@sumeru/server";
import { pause, untilDone } from "../every.ts";
import type { Booking, Job, Readiness } from "./messages.ts";
import { unpackScenes } from "./parcels.ts";
import type { Queue } from "./queue.ts";

export interface Host {
  /** With only its shared gateways. */
  house: House;
  config: FleetConfig;
  dataDir: string;
  instance: string;
}

/** A lab on this node for one gateway of one experiment. Sandbox and mounts are the node's choice. */
export class BookedLab {
  /** Seconds with NATS up in which the experiment has not asked for it. */
  unwanted = 0;
  /** By job, each until its result has been handed over. */
  readonly running = new Map<string, Promise<unknown>>();
  readonly #closing = new AbortController();
  readonly signal = this.#closing.signal;
  readonly #opened: Promise<void>;
  #ready: { lab: Lab; scenes: Scene[] } | null = null;
  #refusal: string | null = null;

  constructor(
    readonly booking: Booking,
    private readonly host: Host,
    queue: Queue,
  ) {
    setMaxListeners(0, this.signal);
    this.#opened = this.#open(queue).catch((error: unknown) => {
      this.#refusal = messageOf(error);
    });
  }

  get isReady(): boolean {
    return this.#ready !== null && !this.signal.aborted;
  }

  /** Waits a moment for a lab that is still opening. */
  async readiness(): Promise<Readiness> {
    await Promise.race([this.#opened, pause(1000, this.signal)]);
    const agent = this.#ready?.lab.agents.get(this.booking.gateway);
    if (agent) return { state: "ready", agent, running: [...this.running.keys()] };
    return this.#refusal === null ? { state: "preparing" } : { state: "refused", reason: this.#refusal };
  }

  async run(job: Job, onTokens: (tokens: number) => void): Promise<TrialOutput> {
    const scene = this.#ready?.scenes[job.scene];
    const variant = scene?.variants[job.variant];
    if (!this.#ready || !scene || !variant) throw new Error("The experiment has no such trial");
    return this.#ready.lab.run(
      { scene, variant, gateway: job.gateway, repeat: job.repeat },
      { signal: this.signal, onTokens },
    );
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([this.#opened, ...this.running.values()]);
    await this.#ready?.lab.close();
  }

  async #open(queue: Queue): Promise<void> {
    const { house, config, dataDir } = this.host;
    const { sandbox, mount, offline } = config.lab;
    const scenes = unpackScenes(await untilDone(this.signal, () => queue.file(this.booking.experiment)), dataDir);
    if (!sandbox && (offline || this.booking.offline))
      throw new SetupError("It runs trials without the sandbox, so it cannot keep them offline.");
    const stageOptions = { env: process.env as Record<string, string>, sandbox, mount, hide: [] };
    // A lab needs the sandbox only for agents, but here a scene's checks are another machine's commands too.
    const stage = await Stage.open(stageOptions);
    await stage.close();
    if (stage.noSandboxBecause) throw new SetupError(`It has no sandbox. ${stage.noSandboxBecause}`);
    const lab = await openLab({
      ...{ ...stageOptions, scenes, config: house.config, gateways: [this.booking.gateway], version: house.version },
      ...{ internet: !offline && !this.booking.offline, reach: [], signal: this.signal },
    });
    this.#ready = { lab, scenes };
  }
}
