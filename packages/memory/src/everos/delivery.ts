import type { Session, Turn } from "@sumeru/core";
import type { Scope, Store, Stretch } from "@sumeru/store";
import type { EverosSettings } from "../config.ts";
import type { EverosApi, Message } from "./api.ts";
import { StretchMessages } from "./messages.ts";
import { type Names, stretchId } from "./names.ts";

export interface Route {
  store: Store;
  api: EverosApi;
  names: Names;
  settings: EverosSettings;
  /** A stretch has been summarised. */
  onFlush(scope: Scope, stretch: Stretch): void;
}

/** Brings one session to EverOS. How far that has got is in the record, so an outage or a restart loses nothing. */
export class Delivery {
  #sentAt = Date.now();
  #openedAt = Date.now();
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly route: Route,
    readonly scope: Scope,
    readonly sessionId: string,
  ) {}

  /** Sends the new turns, and flushes what is due, or all. Resolves to whether EverOS then has the whole session. */
  advance(flush: "due" | "all"): Promise<boolean> {
    const advanced = this.#last.then(() => this.#advance(flush));
    this.#last = advanced.catch(() => {});
    return advanced;
  }

  async #advance(flush: "due" | "all"): Promise<boolean> {
    const { store, api, names, settings } = this.route;
    const { sessionId } = this;
    for (;;) {
      const session = store.session(sessionId);
      const last = store.memory.stretches.find(names.service, sessionId);
      const first = last && !last.delivered ? last.first : this.#turnFrom(last?.next ?? 0)?.index;
      if (!session || first === undefined) return true;

      const stretch: Stretch = { sessionId, first, next: Math.max(first, last?.next ?? 0), delivered: false };
      const {
        unsent = [],
        next = stretch.next,
        isFull,
      } = stretch.next < session.turns ? this.#read(session, stretch) : {};
      if (unsent.length > 0) await api.add(names.place(this.scope.project), stretchId(stretch), unsent);
      if (next > stretch.next) {
        this.#sentAt = Date.now();
        if (stretch.next === first) this.#openedAt = this.#sentAt;
        stretch.next = next;
        await store.memory.stretches.save(names.service, stretch);
      }
      const dueAt = Math.min(this.#sentAt + settings.flushIdleMs, this.#openedAt + settings.flushMaxMs);
      if (flush === "due" && !isFull && next === session.turns && Date.now() < dueAt) return false;
      await this.#flush(session, stretch);
    }
  }

  async #flush(session: Session, stretch: Stretch): Promise<void> {
    const { store, api, names, onFlush } = this.route;
    const [place, id] = [names.place(this.scope.project), stretchId(stretch)];
    let isSummarised = await api.flush(place, id);
    // EverOS empties its buffer before it asks its model for the summary, so a flush that failed can have lost it.
    if (!isSummarised && !(await api.hasIndexed(place, names.user, id))) {
      const { sent } = this.#read(session, stretch);
      if (sent.length > 0) await api.add(place, id, sent);
      isSummarised = await api.flush(place, id);
    }
    if (isSummarised) onFlush(this.scope, stretch);
    await store.memory.stretches.save(names.service, { ...stretch, delivered: true });
  }

  /** A stretch's messages, and those of the further turns that it has room for. */
  #read({ gateway }: Session, stretch: Stretch): { sent: Message[]; unsent: Message[]; next: number; isFull: boolean } {
    const { store, names } = this.route;
    const all = new StretchMessages({ user: names.user, agent: names.agent(gateway) });
    const [sent, unsent]: [Message[], Message[]] = [[], []];
    // EverOS writes nothing about a stretch without a user, so one that starts within a run repeats its message.
    const index = store.memory.stretches.openingOf({ sessionId: this.sessionId, index: stretch.first });
    const opening = index < stretch.first && this.#turnFrom(index);
    if (opening && opening.index === index) (stretch.next > stretch.first ? sent : unsent).push(...all.repeat(opening));

    let { next } = stretch;
    for (const turn of store.memory.read(this.scope, this.sessionId, stretch.first) ?? []) {
      const isNew = turn.index >= stretch.next;
      // A forgotten turn leaves a gap, which ends the stretch.
      if (isNew && (all.isFull || turn.index !== next)) break;
      (isNew ? unsent : sent).push(...all.add(turn));
      if (isNew) next++;
    }
    return { sent, unsent, next, isFull: all.isFull };
  }

  #turnFrom(index: number): Turn | undefined {
    const [turn] = this.route.store.memory.read(this.scope, this.sessionId, index) ?? [];
    return turn;
  }
}
