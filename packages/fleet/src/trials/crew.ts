import { SetupError } from "@sumeru/core";
import type { AgentIdentity } from "@sumeru/lab";
import type { Card } from "../card.ts";
import type { Link } from "../link.ts";
import { subjects } from "../subjects.ts";
import { type Booking, type Readiness, readinessSchema } from "./messages.ts";

interface Member {
  card: Card;
  /** Null while it does not answer. */
  readiness: Readiness | null;
}

/** The nodes that run one gateway's trials for an experiment. Nodes may come and go while it runs. */
export class Crew {
  /** By instance. */
  members = new Map<string, Member>();
  #agent: AgentIdentity | null = null;

  constructor(
    private readonly link: Link,
    readonly booking: Booking,
    private readonly note: (text: string) => void,
  ) {}

  get ready(): Card[] {
    return [...this.members.values()].flatMap(({ card, readiness }) => (readiness?.state === "ready" ? card : []));
  }

  get isPreparing(): boolean {
    return [...this.members.values()].some(({ readiness }) => readiness?.state === "preparing");
  }

  /** Throws if no node has ever been ready. */
  get agent(): AgentIdentity {
    if (this.#agent) return this.#agent;
    const wayOut = "A node needs it in fleet.share, and fleet.trials: true. `sumeru nodes` lists them.";
    throw new SetupError(
      `No node can run trials on gateway "${this.booking.gateway}". ${this.members.size > 0 ? "" : wayOut}`.trim(),
    );
  }

  /** Books a lab on every node that takes this gateway's trials, or renews the booking. */
  async muster(cards: Card[]): Promise<void> {
    const takers = cards.filter(
      ({ trialSlots, gateways }) => trialSlots > 0 && gateways.some(({ name }) => name === this.booking.gateway),
    );
    const answers = await Promise.all(takers.map((card) => this.ask(card.instance)));
    const members = takers.map((card, index): [string, Member] => {
      const readiness = this.#comparable(answers[index] ?? null);
      if (readiness?.state === "refused" && this.members.get(card.instance)?.readiness?.state !== "refused") {
        this.note(`Node ${card.name} runs no trials on ${this.booking.gateway}. ${readiness.reason}`);
      }
      return [card.instance, { card, readiness }];
    });
    this.members = new Map(members);
  }

  ask(instance: string): Promise<Readiness | null> {
    return this.link.ask(subjects.lab(instance), this.booking, readinessSchema).catch(() => null);
  }

  dismiss(): void {
    for (const instance of this.members.keys())
      this.link.nats.publish(subjects.lab(instance), JSON.stringify({ ...this.booking, isOver: true }));
  }

  /** One arm's trials must all be of one agent. Paths and addresses may differ between machines. */
  #comparable(readiness: Readiness | null): Readiness | null {
    if (readiness?.state !== "ready") return readiness;
    this.#agent ??= readiness.agent;
    const [theirs, first] = [readiness.agent, this.#agent].map(({ adapter, version, model }) =>
      [adapter, version, model].filter(Boolean).join(", "),
    );
    return theirs === first
      ? readiness
      : { state: "refused", reason: `Its agent (${theirs}) is not that of the first node (${first}).` };
  }
}
