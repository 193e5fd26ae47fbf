import { setTimeout as delay } from "node:timers/promises";
import { messageOf, SetupError } from "@sumeru/core";
import {
  type AgentIdentity,
  blankOutput,
  type Lab,
  type Scene,
  type Trial,
  type TrialOptions,
  type TrialOutput,
} from "@sumeru/lab";
import { type FleetConfig, unlessAborted } from "@sumeru/server";
import { ulid } from "ulid";
import { Directory } from "../directory.ts";
import { every, untilDone } from "../every.ts";
import { Link } from "../link.ts";
import { subjects } from "../subjects.ts";
import { Crew } from "./crew.ts";
import { type Job, type Report, reportSchema, type Verdict } from "./messages.ts";
import { packScenes, unpackOutput } from "./parcels.ts";
import { Queue } from "./queue.ts";

const roundMs = 3000;
const patienceMs = 30_000;
/** A trial that has outlived so many nodes may be what ends them. */
const mostStarts = 3;
/** Rounds without any node, after which waiting trials end as errors. */
const mostEmptyRounds = 20;

export interface FleetLabOptions {
  fleet: FleetConfig;
  scenes: Scene[];
  gateways: string[];
  offline: boolean;
  version: string;
  signal: AbortSignal;
  note(text: string): void;
}

interface Pending extends Pick<TrialOptions, "onTokens"> {
  job: Job;
  trial: Trial;
  crew: Crew;
  /** Its place in the queue, once it has one. */
  seq?: number;
  /** The nodes that have begun it. */
  starts: { instance: string; name: string }[];
  emptyRounds: number;
  settle(output: TrialOutput): void;
}

/** Runs trials on the fleet's nodes. NATS may hand a job out twice, so its first result is the one that counts. */
export class FleetLab implements Lab {
  readonly #id = ulid();
  readonly #queue: Queue;
  readonly #directory: Directory;
  readonly #crews: Map<string, Crew>;
  readonly #pending = new Map<string, Pending>();
  readonly #closing = new AbortController();
  readonly #cleaning = new Set<Promise<unknown>>();
  readonly agents = new Map<string, AgentIdentity>();

  /** Throws a `SetupError`, before any model is called, unless each gateway has a node that is ready. */
  static async open(options: FleetLabOptions): Promise<FleetLab> {
    let lab: FleetLab | undefined;
    try {
      lab = new FleetLab(await Link.open(options.fleet), options);
      await unlessAborted(lab.#gather(), options.signal);
      return lab;
    } catch (error) {
      await lab?.close();
      throw options.signal.aborted ? error : new SetupError(messageOf(error));
    }
  }

  private constructor(
    private readonly link: Link,
    private readonly options: FleetLabOptions,
  ) {
    const { gateways, offline, note } = options;
    this.#queue = new Queue(link);
    this.#directory = new Directory(link);
    this.#crews = new Map(
      gateways.map((gateway) => [gateway, new Crew(link, { experiment: this.#id, gateway, offline }, note)]),
    );
    link.answer(subjects.experiment(this.#id), reportSchema, (report) => this.#hear(report));
    link.on("down", () => note("Lost NATS. Trying again…")).on("up", () => note("NATS is back."));
  }

  /** The trials that the ready nodes run at once, by node. */
  get slots(): Map<string, number> {
    return new Map(
      [...this.#crews.values()].flatMap(({ ready }) => ready.map(({ name, trialSlots }) => [name, trialSlots])),
    );
  }

  readonly run = async (trial: Trial, { signal, onTokens }: TrialOptions): Promise<TrialOutput> => {
    const { scene, variant, gateway, repeat } = trial;
    const places = { scene: this.options.scenes.indexOf(scene), variant: scene.variants.indexOf(variant) };
    const job = { id: ulid(), experiment: this.#id, gateway, repeat, ...places };
    const crew = this.#crews.get(gateway) as Crew;
    const settled = new Promise<TrialOutput>((settle) =>
      this.#pending.set(job.id, { job, trial, crew, onTokens, starts: [], emptyRounds: 0, settle }),
    );
    const pending = this.#pending.get(job.id) as Pending;
    try {
      pending.seq = await untilDone(signal, () => this.#queue.add(job));
      return await unlessAborted(settled, signal);
    } finally {
      this.#pending.delete(job.id);
      if (signal.aborted && pending.seq) this.#clean(this.#queue.remove(job, pending.seq));
    }
  };

  async close(): Promise<void> {
    this.#closing.abort();
    for (const crew of this.#crews.values()) crew.dismiss();
    await Promise.allSettled([...this.#cleaning, this.#queue.removeFile(this.#id)]);
    await this.link.close();
  }

  async #gather(): Promise<void> {
    const crews = [...this.#crews.values()];
    const since = Date.now();
    // A node that is slow to prepare joins later, if another can begin.
    const isAwaited = ({ isPreparing, ready }: Crew): boolean =>
      isPreparing && (ready.length === 0 || Date.now() - since < patienceMs);
    // A cluster does not answer for a stream while it chooses that stream's leader.
    const muster = (): Promise<void> =>
      this.#muster().catch(async (error: unknown) => {
        if (!this.link.nats.info?.cluster || Date.now() - since > patienceMs) throw error;
        await delay(500, undefined, { signal: this.#closing.signal });
        return muster();
      });
    do await muster();
    while (crews.some(isAwaited));
    for (const { booking, agent } of crews) this.agents.set(booking.gateway, agent);
    void every(roundMs, this.#closing.signal, async () => {
      await this.#muster();
      await Promise.all([...this.#pending.values()].map((pending) => this.#tend(pending)));
    });
  }

  /** Each round, since NATS may have come back without its data. */
  async #muster(): Promise<void> {
    await this.#queue.prepare(this.options.gateways);
    await this.#queue.keepFile(this.#id, () => packScenes(this.options.scenes));
    const cards = await this.#directory.list();
    await Promise.all([...this.#crews.values()].map((crew) => crew.muster(cards)));
  }

  async #tend(pending: Pending): Promise<void> {
    const { job, crew, seq } = pending;
    pending.emptyRounds = crew.ready.length > 0 || crew.isPreparing ? 0 : pending.emptyRounds + 1;
    if (pending.emptyRounds > mostEmptyRounds)
      this.#fail(pending, `No node is left that runs trials on ${job.gateway}.`);
    else if (seq && !(await this.#queue.holds(job, seq)) && this.#pending.has(job.id))
      pending.seq = await this.#queue.add(job);
  }

  async #hear(report: Report): Promise<Verdict> {
    const pending = this.#pending.get(report.job);
    if (report.kind === "ended") {
      if (pending) this.#accept(pending, await this.#queue.file(report.object));
      this.#clean(this.#queue.removeFile(report.object));
    } else if (report.kind === "tokens") pending?.onTokens?.(report.tokens);
    else if (pending) return this.#judge(pending, report.instance);
    return "drop";
  }

  /** Whether a node that has taken a job should run it. */
  async #judge(pending: Pending, instance: string): Promise<Verdict> {
    const { job, trial, crew, starts } = pending;
    const taker = crew.ready.find((card) => card.instance === instance);
    if (!taker) return "pass";
    const last = starts.at(-1);
    if (last) {
      // After an outage, NATS hands out again what is still running.
      const holder = await crew.ask(last.instance);
      if ((holder?.state === "ready" && holder.running.includes(job.id)) || last !== starts.at(-1)) return "pass";
      if (starts.length >= mostStarts)
        this.#fail(pending, `It was lost on each of ${starts.map(({ name }) => name).join(", ")}.`);
      if (starts.length >= mostStarts || !this.#pending.has(job.id)) return "drop";
      this.options.note(`Node ${last.name} lost ${trial.scene.name} #${job.repeat}. It runs again on ${taker.name}.`);
    }
    starts.push(taker);
    return "run";
  }

  #accept(pending: Pending, packed: Uint8Array): void {
    const { scene, variant, gateway, repeat } = pending.trial;
    try {
      const { result, files } = unpackOutput(packed);
      // These four name the trial's folder.
      pending.settle({ files, result: { ...result, scene: scene.name, variant: variant.name, gateway, repeat } });
    } catch (error) {
      this.#fail(pending, `Its node sent a result that cannot be read: ${messageOf(error)}`);
    }
  }

  #fail({ trial, crew, settle }: Pending, reason: string): void {
    const { result } = blankOutput(trial, { agent: crew.agent, sandboxed: false, sumeru: this.options.version });
    settle({ files: {}, result: { ...result, reason } });
  }

  #clean(work: Promise<unknown>): void {
    const done: Promise<unknown> = Promise.allSettled([work]).then(() => this.#cleaning.delete(done));
    this.#cleaning.add(done);
  }
}
