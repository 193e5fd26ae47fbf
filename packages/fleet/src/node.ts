import { messageOf, SetupError } from "@sumeru/core";
import type { FleetConfig, House, Route } from "@sumeru/server";
import { z } from "zod";
import { natsIsDown, Switchboard } from "./calls/switchboard.ts";
import type { Tunnel } from "./calls/tunnel.ts";
import { type Card, cardOf, self } from "./card.ts";
import { Directory } from "./directory.ts";
import { every } from "./every.ts";
import type { Fleet } from "./fleet.ts";
import { Link } from "./link.ts";
import { fleetRoutes } from "./routes/index.ts";
import { subjects } from "./subjects.ts";
import type { TrialWorker } from "./trials/worker.ts";

const renewMs = 2500;

/** A house as a member of its fleet. */
export class HouseNode implements Fleet {
  readonly name: string;
  /** For the house's own HTTP server. */
  readonly routes: Route[];
  readonly #shared: House;
  readonly #switchboard: Switchboard;
  readonly #leaving = new AbortController();
  #joined: { link: Link; directory: Directory } | null = null;
  #worker: TrialWorker | null = null;
  #renewing: Promise<void> | null = null;
  /** Of this node's card, while it has one. */
  #revision: number | null = null;
  #lastFault: string | null = "";

  constructor(
    private readonly house: House,
    private readonly config: FleetConfig,
    private readonly dataDir: string,
  ) {
    this.name = config.node;
    this.#shared = house.only(config.share);
    const { routes, serve } = fleetRoutes(this, this.#shared);
    this.routes = routes;
    this.#switchboard = new Switchboard(this.name, serve);
  }

  /** Resolves to why it has not joined yet, or null. It keeps trying, unless that would not help: then it throws. */
  async join(): Promise<string | null> {
    await this.#renew().catch((error: unknown) => {
      if (error instanceof SetupError) throw error;
    });
    void every(renewMs, this.#leaving.signal, () => this.#renew());
    return this.#lastFault;
  }

  /** Takes the card down and gives back its trials. Calls under way go on until `close`. */
  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#renewing?.catch(() => undefined);
    const removed = this.#revision && this.#joined?.directory.remove(this.name, this.#revision);
    await Promise.allSettled([removed, this.#worker?.stop()]);
  }

  async close(): Promise<void> {
    await this.#joined?.link.close();
  }

  dial(node: string): Tunnel {
    return this.#switchboard.dial(node);
  }

  async nodes(): Promise<Card[]> {
    const cards = await this.#joined?.directory.list().catch(() => undefined);
    if (!cards) throw natsIsDown();
    return cards;
  }

  async refresh(card: Card): Promise<Card> {
    return this.#joined?.directory.refresh(card) ?? card;
  }

  #renew(): Promise<void> {
    this.#renewing ??= this.#post()
      .then(
        () => this.#note(null),
        (error: unknown) => {
          this.#note(messageOf(error));
          throw error;
        },
      )
      .finally(() => (this.#renewing = null));
    return this.#renewing;
  }

  async #post(): Promise<void> {
    if (this.#leaving.signal.aborted) return;
    this.#joined ??= await this.#connect();
    this.#revision = await this.#joined.directory.post(await this.#card());
    this.#switchboard.takeCalls(this.#revision !== null);
    if (this.#revision === null)
      throw new SetupError(`The fleet has a live node "${this.name}" already. Choose another fleet.node.`);
    // NATS must know that this node listens before anyone is told so.
    if (this.#lastFault !== null) await this.#joined.link.whileUp(async () => this.#joined?.link.nats.flush());
  }

  async #connect(): Promise<{ link: Link; directory: Directory }> {
    const { config, dataDir } = this;
    const link = await Link.open(config);
    link.on("up", () => void this.#renew().catch(() => undefined));
    link.answer(subjects.card(self.instance), z.null(), () => this.#card());
    this.#switchboard.attach(link);
    if (config.trials) {
      const { TrialWorker } = await import("./trials/worker.ts");
      this.#worker = new TrialWorker(link, { house: this.#shared, config, dataDir, instance: self.instance });
    }
    return { link, directory: new Directory(link) };
  }

  async #card(): Promise<Card> {
    const card = await cardOf(this.name, this.house, this.#shared);
    const trialSlots = this.config.trials ? this.config.lab.parallel : 0;
    return { ...card, load: card.load + (this.#worker?.load ?? 0), trialSlots };
  }

  /** Logs a change, and not each try. */
  #note(fault: string | null): void {
    if (fault === this.#lastFault) return;
    this.#lastFault = fault;
    if (fault === null) this.house.logger.info({ node: this.name }, "joined the fleet");
    else this.house.logger.warn({ node: this.name, reason: fault }, "out of the fleet");
  }
}
