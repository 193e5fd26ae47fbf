import { isClosing, type StoredEvent, type StreamEvent } from "@sumeru/core";
import type { Store } from "@sumeru/store";
import type { LiveSession } from "./live-sessions.ts";

export interface Position {
  /** The last event that the reader already has. */
  after: number;
  /** One run, up to its closing event. Without it, the whole session until that is closed. */
  runId?: string;
}

/** A finished turn's strings and an open turn's growing text can both be read this way. */
interface TurnText {
  content: Pick<string, "slice">;
  reasoning: Pick<string, "slice"> | null;
}

/**
 * A session's events from a position on, in batches: first those in the log, then live. The reader
 * holds nothing but its position, so one that stalls costs no memory and misses nothing.
 */
export class Follower implements AsyncIterableIterator<StreamEvent[]> {
  readonly #cursor: Cursor;
  readonly #unwatch: () => void;
  #wake: (() => void) | undefined;

  constructor(
    private readonly store: Store,
    private readonly live: LiveSession,
    position: Position,
  ) {
    this.#cursor = new Cursor(store, live, position);
    this.#unwatch = live.log.watch(() => this.#wake?.());
  }

  /** Whether the last batch has been given. */
  get ended(): boolean {
    return this.#cursor.ended;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<StreamEvent[], undefined>> {
    try {
      while (!this.#cursor.ended) {
        const value = this.#cursor.next();
        if (value.length > 0) return { done: false, value };
        const isOver = this.live.ended || this.store.tip(this.live.log.sessionId)?.status !== "idle";
        if (isOver || this.#cursor.ended) break;
        await new Promise<void>((resolve) => (this.#wake = resolve));
        this.#wake = undefined;
      }
    } catch (error) {
      this.stop();
      throw error;
    }
    return this.return();
  }

  async return(): Promise<IteratorResult<StreamEvent[], undefined>> {
    this.stop();
    return { done: true, value: undefined };
  }

  /** Ends the loop over it, even while that waits for an event. */
  readonly stop = (): void => {
    this.#cursor.ended = true;
    this.#unwatch();
    this.#wake?.();
  };
}

/** The stored events of one run, read a batch at a time. */
export function* eventsOfRun(store: Store, sessionId: string, runId: string, after: number): Generator<StoredEvent> {
  for (let last = after, more = true; more; ) {
    more = false;
    for (const event of store.events(sessionId, last, runId)) {
      yield event;
      last = event.id;
      more = true;
    }
  }
}

class Cursor {
  ended = false;
  #after: number;
  #isFirst = true;
  readonly #runId: string | undefined;
  readonly #sessionId: string;
  /** Turns up to this event were finished before the reader came, so it gets them without deltas. */
  readonly #liveAfter: number;
  #sent = { index: -1, text: 0, reasoning: 0 };
  readonly #toldUnrecorded = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly live: LiveSession,
    { after, runId }: Position,
  ) {
    this.#after = after;
    this.#runId = runId;
    this.#sessionId = live.log.sessionId;
    this.#liveAfter = store.tip(this.#sessionId)?.lastEventId ?? 0;
  }

  next(): StreamEvent[] {
    const stored = this.store.events(this.#sessionId, this.#after, this.#runId);
    const last = stored.at(-1);
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    if (isFirst && !last && this.#runId !== undefined) {
      // The reader may have come back after its run's closing event.
      this.ended = Boolean(this.store.findRun(this.#sessionId, { runId: this.#runId })?.closingEventId);
      if (this.ended) return [];
    }
    const batch: StreamEvent[] = [];
    for (const [at, event] of stored.entries()) batch.push(...this.#textBefore(event, stored, at), event);
    this.#after = last?.id ?? this.#after;
    if (!last) batch.push(...this.#openText(), ...this.#unrecordedEnds());
    this.ended = this.#runId !== undefined && batch.some(isClosing);
    return batch;
  }

  /** A turn's text goes out before its tool calls and the turn itself, so that deltas always add up to the turn. */
  #textBefore(event: StoredEvent, stored: StoredEvent[], at: number): StreamEvent[] {
    if (event.id <= this.#liveAfter || (event.event !== "turn" && event.event !== "tool")) return [];
    const turn = stored.slice(at).find((later) => later.event === "turn" && later.runId === event.runId);
    if (turn?.event === "turn") {
      return turn.value.role === "assistant" ? this.#deltas(turn.runId, turn.value.index, turn.value) : [];
    }
    return stored.at(-1)?.id === this.store.tip(this.#sessionId)?.lastEventId ? this.#openText() : [];
  }

  /** Only while nothing is on its way to disk, since then the open turn is sure to be the next. */
  #openText(): StreamEvent[] {
    const run = this.live.log.settled ? this.live.line?.speaking(this.#runId) : undefined;
    return run?.openTurn ? this.#deltas(run.id, this.store.tip(this.#sessionId)?.turns ?? 0, run.openTurn) : [];
  }

  #deltas(runId: string, index: number, turn: TurnText): StreamEvent[] {
    if (this.#sent.index !== index) this.#sent = { index, text: 0, reasoning: 0 };
    const deltas: StreamEvent[] = [];
    for (const kind of ["reasoning", "text"] as const) {
      const offset = this.#sent[kind];
      const text = (kind === "text" ? turn.content : turn.reasoning)?.slice(offset);
      if (!text) continue;
      this.#sent[kind] += text.length;
      deltas.push({ event: "delta", runId, value: { kind, text, index, offset } });
    }
    return deltas;
  }

  #unrecordedEnds(): StreamEvent[] {
    if (this.live.log.settled) return [];
    const ends = this.live.log
      .unrecordedEnds()
      .filter(({ runId }) => this.#wants(runId) && !this.#toldUnrecorded.has(runId));
    for (const { runId } of ends) this.#toldUnrecorded.add(runId);
    return ends.map(({ runId, value }) => ({ event: "error", runId, value }));
  }

  #wants(runId: string): boolean {
    return this.#runId === undefined || this.#runId === runId;
  }
}
