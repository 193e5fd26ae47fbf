import { isIn, type Period } from "./periods.ts";
import { entrySize, field } from "./segments.ts";

const spanBits = 10;

/** What ranking needs to know of each turn of a project, in memory. A turn's number is its place in the index. */
export class TurnTable {
  /** With the removed turns, which keep their numbers. */
  size = 0;
  count = 0;
  totalLength = 0;
  /** Apart from the entries, so that a scan of postings stays in the processor's cache. */
  lengths = new Uint16Array(0);
  #entries = new Uint32Array(0);
  /** The turn before and the turn after in the same session, or -1. */
  #links = new Int32Array(0);
  /** The times of each 1,024 turns. Turns come mostly in order of time, so a period meets few of these. */
  readonly #spans: { earliest: number; latest: number }[] = [];
  readonly #lastOfSession = new Map<number, number>();

  add(entries: Uint32Array): void {
    const end = this.size + entries.length / entrySize;
    if (end > this.lengths.length) this.#grow(Math.ceil(end * 1.25));
    this.#entries.set(entries, this.size * entrySize);
    for (; this.size < end; this.size++) {
      const turn = this.size;
      const session = this.session(turn);
      if (session === 0) continue;
      const before = this.#lastOfSession.get(session) ?? -1;
      this.#lastOfSession.set(session, turn);
      this.#links[2 * turn] = before;
      this.#links[2 * turn + 1] = -1;
      if (before >= 0) this.#links[2 * before + 1] = turn;
      const length = Math.min(this.#field(turn, field.length), 0xffff);
      this.lengths[turn] = length;
      this.totalLength += length;
      const span = this.#spans[turn >> spanBits] ?? { earliest: Number.POSITIVE_INFINITY, latest: 0 };
      this.#spans[turn >> spanBits] = span;
      span.earliest = Math.min(span.earliest, this.seconds(turn));
      span.latest = Math.max(span.latest, this.seconds(turn));
      this.count++;
    }
  }

  /** Against the project's average. */
  relativeLength(turn: number): number {
    return ((this.lengths[turn] as number) * this.count) / (this.totalLength || 1);
  }

  seq(turn: number): number {
    return this.#field(turn, field.seq);
  }

  /** The session's key, or 0 if the turn was removed. */
  session(turn: number): number {
    return this.#field(turn, field.session);
  }

  seconds(turn: number): number {
    return this.#field(turn, field.seconds);
  }

  /** The turns from any of these periods. */
  within(periods: Period[]): number[] {
    const found: number[] = [];
    this.#spans.forEach(({ earliest, latest }, span) => {
      const met = periods.filter(([start, end]) => start <= latest && end > earliest);
      const last = met.length > 0 ? Math.min(this.size, (span + 1) << spanBits) : 0;
      for (let turn = span << spanBits; turn < last; turn++) if (isIn(met, this.seconds(turn))) found.push(turn);
    });
    return found;
  }

  has(turn: number, flag: number): boolean {
    return (this.#field(turn, field.flags) & flag) !== 0;
  }

  /** The turn this many steps on in the same session, or back if negative. It is -1 past either end. */
  beside(turn: number, steps: number): number {
    let found = turn;
    for (let left = Math.abs(steps); left > 0 && found >= 0; left--) {
      found = this.#links[2 * found + (steps > 0 ? 1 : 0)] as number;
    }
    return found;
  }

  #field(turn: number, offset: number): number {
    return this.#entries[turn * entrySize + offset] as number;
  }

  #grow(room: number): void {
    const [lengths, entries, links] = [this.lengths, this.#entries, this.#links];
    this.lengths = new Uint16Array(room);
    this.#entries = new Uint32Array(room * entrySize);
    this.#links = new Int32Array(room * 2);
    this.lengths.set(lengths);
    this.#entries.set(entries);
    this.#links.set(links);
  }
}
