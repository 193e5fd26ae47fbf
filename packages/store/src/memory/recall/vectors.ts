import { createHash } from "node:crypto";
import type { Databases } from "../../search/matches.ts";
import type { Meaning, Scope } from "../contract.ts";
import { findRow, type MemoryRow, toMemory } from "../scope.ts";
import { bytesOf } from "./segments.ts";
import type { TurnTable } from "./turn-table.ts";

/** A query is compared with every vector, so only a project's latest turns get one. */
const mostTurns = 50_000;
/** Small models read no further. */
const longestText = 1500;

export interface Embedded {
  seq: number;
  vector: Float32Array;
}

/** A byte for each number is as good for ranking, at a quarter of the size. */
interface Packed {
  bytes: Int8Array;
  length: number;
}

/** One model's vectors for a project's turns. */
export class Vectors {
  readonly #byTurn = new Map<number, Packed>();
  /** The turns without one, by seq, oldest first. */
  readonly #missing = new Map<number, number>();
  #seen = 0;

  constructor(
    private readonly databases: Databases,
    private readonly scope: Scope,
    private readonly turns: TurnTable,
    readonly model: string,
  ) {}

  missing(count: number): { seq: number; text: string }[] {
    this.#catchUp();
    return [...this.#missing.keys()]
      .slice(-count)
      .reverse()
      .flatMap((seq) => {
        const row = this.#row(seq);
        if (!row) this.#missing.delete(seq);
        return row ? { seq, text: toMemory(row).content.slice(0, longestText).toWellFormed() } : [];
      });
  }

  add(vectors: Embedded[]): void {
    this.#catchUp();
    const { index } = this.databases;
    index.transaction(() => {
      for (const { seq, vector } of vectors) {
        const [turn, row] = [this.#missing.get(seq), this.#row(seq)];
        if (turn === undefined || !row) continue;
        const scale = 127 / Math.max(...vector.map(Math.abs));
        const bytes = Int8Array.from(vector, (value) => Math.round(value * scale));
        index.run("REPLACE INTO vectors VALUES (?, ?, ?)", seq, this.#basis(row), bytesOf(bytes));
        this.#keep(turn, bytes);
      }
    });
  }

  /** For each turn with a vector: 0 if it is as far from the query as any text, and 1 if it means the same. */
  nearness({ vector, baseline }: Meaning): Map<number, number> {
    this.#catchUp();
    const nearness = new Map<number, number>();
    for (const [turn, { bytes, length }] of this.#byTurn) {
      if (bytes.length !== vector.length) throw new Error(`The model ${this.model} has changed its size. Reindex.`);
      let product = 0;
      for (let at = 0; at < bytes.length; at++) product += (bytes[at] as number) * (vector[at] as number);
      nearness.set(turn, (product / length - baseline) / (1 - baseline));
    }
    return nearness;
  }

  #catchUp(): void {
    const { turns, databases } = this;
    for (let turn = Math.max(this.#seen, turns.size - mostTurns); turn < turns.size; turn++) {
      const row = this.#row(turns.seq(turn));
      if (!row) continue;
      const sql = "SELECT vector FROM vectors WHERE seq = ? AND basis = ?";
      const stored = databases.index.value<Buffer | undefined>(sql, row.seq, this.#basis(row));
      if (stored) this.#keep(turn, new Int8Array(stored));
      else this.#missing.set(row.seq, turn);
    }
    this.#seen = turns.size;
  }

  #keep(turn: number, bytes: Int8Array): void {
    let squares = 0;
    for (const value of bytes) squares += value * value;
    this.#byTurn.set(turn, { bytes, length: Math.sqrt(squares) || 1 });
    this.#missing.delete(this.turns.seq(turn));
  }

  #row(seq: number): MemoryRow | undefined {
    return findRow(this.databases.record, this.scope, { seq });
  }

  #basis({ hash }: MemoryRow): string {
    return createHash("sha256").update(`${this.model} ${hash}`).digest("base64").slice(0, 16);
  }
}
