import { isClosing, type StoredEvent, type Turn } from "@sumeru/client";

export type Note = Extract<StoredEvent, { event: "done" | "suspend" | "error" | "retry" | "permission" }>;

/** A turn with what is noted below it. Its notes may be known before the turn is. */
interface Row {
  turn?: Turn;
  runId?: string;
  notes: Note[];
}

const unknown: Row = { notes: [] };

/** The parts of a session that have been read so far. Pages may overlap, and come in any order. */
export class History {
  readonly #rows = new Map<number, Row>();

  /** The same object for as long as nothing in it has changed. */
  row(index: number): Row {
    return this.#rows.get(index) ?? unknown;
  }

  /** Takes neighbouring events, of which the first turn has this index. Gives the index of the turn after them. */
  add(events: StoredEvent[], firstTurn: number): number {
    let next = firstTurn;
    for (const event of events) {
      if (event.event === "turn") {
        const row = this.row(event.value.index);
        if (!row.turn) this.#rows.set(event.value.index, { ...row, turn: event.value, runId: event.runId });
        next = event.value.index + 1;
      } else if (event.event === "permission") {
        // A turn is recorded after its tools have run, so a decision is about the next one.
        if (event.value.decision) this.#note(next, event);
      } else if (event.event === "retry" || isClosing(event)) this.#note(Math.max(0, next - 1), event);
    }
    return next;
  }

  #note(index: number, note: Note): void {
    const row = this.row(index);
    if (row.notes.some(({ id }) => id === note.id)) return;
    this.#rows.set(index, { ...row, notes: [...row.notes, note].sort((a, b) => a.id - b.id) });
  }
}
