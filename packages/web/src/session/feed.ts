import { signal } from "@preact/signals";
import { isClosing, type Reply, type Session, type SumeruClient } from "@sumeru/client";
import { hasCode } from "../app/house.ts";
import { History } from "./history.ts";
import { advance, type OpenRun } from "./live.ts";

const pageTurns = 50;
/** Events may come by the thousand in a second. The page is drawn at most this often. */
const redrawMs = 40;
const retryMs = 1000;

export interface Snapshot {
  /** Its `turns` and `status` keep step with the events, not with the clock. */
  session: Session;
  runs: OpenRun[];
}

/** One session as the page knows it: its end, live, and whichever earlier turns have been looked at. */
export class Feed {
  readonly history = new History();
  /** Replaced whenever it or the history has changed. */
  readonly snapshot = signal<Snapshot | null>(null);
  /** Why the session cannot be read at the moment. */
  readonly fault = signal<unknown>(null);
  #session: Session | undefined;
  #turns = 0;
  #runs: OpenRun[] = [];
  #redraw: number | undefined;
  #loading = false;

  constructor(
    private readonly house: SumeruClient,
    readonly id: string,
  ) {}

  page(query: { offset?: number; limit: number }, signal?: AbortSignal): Promise<Reply<"log-page">> {
    return this.house.call("GET", `/sessions/${encodeURIComponent(this.id)}/log`, { query, signal });
  }

  /** Follows the session until it is closed or gone, or the signal aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.#followOnce(signal);
        return;
      } catch (error) {
        if (signal.aborted) return;
        this.fault.value = error;
        if (hasCode(error, "session_not_found")) return;
        await pause();
      }
    }
  }

  /** Fetches the turns around this one. While a page is on its way it does nothing: ask again after the redraw. */
  async load(index: number): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    // A page of huge turns ends early, so it begins with the wanted turn unless the reader is scrolling up.
    let offset = index;
    if (this.history.row(index + pageTurns / 2).turn) {
      while (offset > Math.max(0, index - pageTurns / 2) && !this.history.row(offset - 1).turn) offset--;
    }
    await this.page({ offset, limit: pageTurns }).then(({ events }) => this.history.add(events, offset), pause);
    this.#loading = false;
    this.#publish();
  }

  async #followOnce(signal: AbortSignal): Promise<void> {
    const { session, offset, events, pending } = await this.page({ limit: pageTurns }, signal);
    this.history.add(events, offset);
    this.#session = session;
    this.#turns = session.turns;
    this.#runs = pending.reduce(advance, []);
    this.fault.value = null;
    this.#publish();

    const refresh = async (): Promise<void> => {
      this.#session = await this.house.session(this.id, { signal });
      this.#publish();
    };
    for await (const event of this.house.follow(this.id, { after: session.lastEventId, signal })) {
      this.#runs = advance(this.#runs, event);
      if (event.id !== undefined) this.#turns = this.history.add([event], this.#turns);
      // The title comes with the first turn and the totals with a run's end. The stream reports a lost connection.
      if (isClosing(event) || (event.event === "turn" && event.value.index === 0)) refresh().catch(() => undefined);
      this.#redraw ??= setTimeout(() => this.#publish(), redrawMs);
    }
    await refresh();
  }

  #publish(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    if (!this.#session) return;
    const status = this.#session.status === "closed" ? "closed" : this.#runs.length > 0 ? "active" : "idle";
    this.snapshot.value = { session: { ...this.#session, turns: this.#turns, status }, runs: this.#runs };
  }
}

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, retryMs));
