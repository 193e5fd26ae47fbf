import { JetStreamApiCodes, JetStreamApiError, jetstream } from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { type Card, cardSchema } from "./card.ts";
import { jsonAs } from "./json-as.ts";
import { isUnheard, type Link, replyMs } from "./link.ts";
import { subjects, tokenOf } from "./subjects.ts";

const bucket = "sumeru_nodes";
/** NATS drops a card that has not been renewed for this long. */
const cardLifeMs = 10_000;
/** Somebody else wrote first. A cluster has a second way to say so. */
const beaten: number[] = [JetStreamApiCodes.StreamWrongLastSequence, JetStreamApiCodes.StreamWrongLastSequenceUnknown];

/** The live nodes: a key-value bucket with a card for each name. */
export class Directory {
  #cards: KV | null = null;

  constructor(private readonly link: Link) {}

  /** Read when asked for, since a watch on every node would cost the square of their number. */
  list(): Promise<Card[]> {
    return this.#use(async (cards) => {
      const { streams } = await this.#jetstream().jetstreamManager(false);
      const { state } = await streams.info(`KV_${bucket}`, { subjects_filter: ">" });
      const keys = Object.keys(state.subjects ?? {}).map((subject) => subject.slice(`$KV.${bucket}.`.length));
      const entries = await Promise.all(keys.map((key) => cards.get(key)));
      return entries
        .flatMap((entry) => jsonAs(cardSchema, entry?.string()) ?? [])
        .sort((a, b) => a.name.localeCompare(b.name));
    });
  }

  /** The card as it is now, from the node itself. */
  refresh({ instance }: Card): Promise<Card> {
    return this.link.ask(subjects.card(instance), null, cardSchema);
  }

  /** Posts or renews a card. Resolves to its revision, or to null if another live node has the name. */
  post(card: Card): Promise<number | null> {
    return this.#use(async (cards) => {
      const key = tokenOf(card.name);
      const entry = await cards.get(key);
      const holder = jsonAs(cardSchema, entry?.string());
      if (holder && holder.instance !== card.instance && (await this.#isAlive(holder))) return null;
      return cards.put(key, JSON.stringify(card), { previousSeq: entry?.revision ?? 0 }).catch((error: unknown) => {
        if (error instanceof JetStreamApiError && beaten.includes(error.code)) return this.post(card);
        throw error;
      });
    });
  }

  remove(name: string, revision: number): Promise<void> {
    return this.#use((cards) => cards.delete(tokenOf(name), { previousSeq: revision }));
  }

  /** A node that was killed can start again before its old card has expired. */
  #isAlive(card: Card): Promise<boolean> {
    return this.refresh(card).then(
      () => true,
      (error: unknown) => !isUnheard(error),
    );
  }

  #jetstream() {
    return jetstream(this.link.nats, { timeout: replyMs });
  }

  async #open(): Promise<KV> {
    const cards = await new Kvm(this.#jetstream()).create(bucket, { history: 1, ttl: cardLifeMs });
    await this.link.replicate(`KV_${bucket}`);
    return cards;
  }

  #use<Value>(work: (cards: KV) => Promise<Value>): Promise<Value> {
    return this.link.whileUp(async () => {
      try {
        this.#cards ??= await this.#open();
        return await work(this.#cards);
      } catch (error) {
        // NATS may have come back without its data.
        this.#cards = null;
        throw error;
      }
    });
  }
}
