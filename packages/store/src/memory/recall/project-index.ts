import { createHash } from "node:crypto";
import { noteGateway } from "@sumeru/core";
import type { Connection } from "../../database/connection.ts";
import { lastSeq } from "../../search/index-file.ts";
import type { Databases } from "../../search/matches.ts";
import type { Scope } from "../contract.ts";
import { type MemoryRow, scopeValues, selectMemories, toMemory, turnInScope } from "../scope.ts";
import { recallVersion } from "./index-file.ts";
import {
  asEntries,
  type Batch,
  countBits,
  dropSegments,
  extendSegment,
  flag,
  mostCount,
  nextSegment,
  readPostings,
  segmentTurns,
} from "./segments.ts";
import { TurnTable } from "./turn-table.ts";
import { Vectors } from "./vectors.ts";
import { visitTerms } from "./words.ts";

/** These bound one step, and so how long a recall in another project waits. */
const stepEvents = 200_000;
const stepCharacters = 8 * 2 ** 20;

/** One project's part of the recall index. */
export class ProjectIndex {
  readonly id: number;
  readonly turns = new TurnTable();
  /** The last event that was read. */
  seq: number;
  /** Those of the model last asked for. */
  #vectors: Vectors | undefined;
  readonly #segments: number[] = [];

  constructor(
    readonly databases: Databases,
    readonly scope: Scope,
  ) {
    const { index } = databases;
    ({ id: this.id, seq: this.seq } = index.transaction(() => openProject(databases, scope)));
    const segments = "SELECT id, turns FROM segments WHERE project = ? ORDER BY first";
    for (const [id, turns] of index.tuples<[number, Buffer]>(segments, this.id)) {
      this.#segments.push(id);
      this.turns.add(asEntries(turns));
    }
  }

  postings(term: number): Uint16Array[] {
    return readPostings(this.databases.index, this.#segments, term);
  }

  vectors(model: string): Vectors {
    if (this.#vectors?.model !== model) this.#vectors = new Vectors(this.databases, this.scope, this.turns, model);
    return this.#vectors;
  }

  /** Indexes some of the turns that the record has gained. */
  step(): void {
    const { index, record } = this.databases;
    const start = this.turns.size % segmentTurns;
    const { rows, seq } = this.#nextRows(segmentTurns - start);
    const batch = batchOf(rows, start);
    const last = this.#segments.at(-1);
    const segment = start > 0 && last !== undefined ? last : nextSegment(index, last);
    const hasTurns = batch.entries.length > 0;
    index.transaction(() => {
      index.run("UPDATE projects SET seq = ?, at = ? WHERE id = ?", seq, timeOfEvent(record, seq), this.id);
      if (hasTurns) extendSegment(index, this.id, segment, batch);
    });
    if (hasTurns && segment !== last) this.#segments.push(segment);
    this.turns.add(batch.entries);
    this.seq = seq;
  }

  #nextRows(most: number): { rows: MemoryRow[]; seq: number } {
    const { record } = this.databases;
    const seq = Math.min(this.seq + stepEvents, lastSeq(record));
    const sql = `${selectMemories} WHERE e.seq > ? AND e.seq <= ? AND e.turn IS NOT NULL AND ${turnInScope}
      ORDER BY e.seq`;
    const rows: MemoryRow[] = [];
    let characters = 0;
    for (const row of record.each<MemoryRow>(sql, this.seq, seq, scopeValues(this.scope))) {
      characters += row.json.length;
      if (rows.push(row) === most || characters >= stepCharacters) return { rows, seq: row.seq };
    }
    return { rows, seq };
  }
}

const timeOfEvent = (record: Connection, seq: number) =>
  record.value<number | undefined>("SELECT at FROM events WHERE seq = ?", seq);

/** The project's row. What was indexed on another basis, or from another record, is dropped. */
function openProject({ index, record }: Databases, { project, gateways }: Scope): { id: number; seq: number } {
  const name = createHash("sha256").update(project).digest("hex");
  const basis = JSON.stringify([recallVersion, gateways.toSorted()]);
  const known = index.get<{ id: number; basis: string; seq: number; at: number | null }>(
    "SELECT id, basis, seq, at FROM projects WHERE name = ?",
    name,
  );
  if (known) {
    const isSameRecord = known.seq <= lastSeq(record) && (timeOfEvent(record, known.seq) ?? known.at) === known.at;
    if (known.basis === basis && isSameRecord) return known;
    dropSegments(index, known.id);
  }
  const firstEvent =
    "SELECT min(e.seq) FROM sessions s JOIN events e ON e.session = s.key AND e.id = 1 WHERE project = ?";
  const seq = record.transaction(() => (record.value<number | null>(firstEvent, project) ?? lastSeq(record) + 1) - 1);
  const sql = "REPLACE INTO projects (name, basis, seq, at) VALUES (?, ?, ?, ?)";
  return { id: index.insert(sql, name, basis, seq, timeOfEvent(record, seq)), seq };
}

function batchOf(rows: MemoryRow[], firstPlace: number): Batch {
  const entries: number[] = [];
  const postings = new Map<number, number[]>();
  let place = firstPlace;
  for (const row of rows) {
    const { role, content, timestamp } = toMemory(row);
    if (role === "system" || !/\S/.test(content)) continue;
    const length = visitTerms(content, (term) => {
      const list = postings.get(term);
      const last = list?.[list.length - 1] ?? -1;
      if (!list) postings.set(term, [(place << countBits) + 1]);
      else if (last >> countBits !== place) list.push((place << countBits) + 1);
      else if ((last & mostCount) < mostCount) list[list.length - 1] = last + 1;
    });
    const flags =
      (role === "user" ? flag.user : 0) |
      (row.gateway === noteGateway ? flag.note : 0) |
      (/[?？]/.test(content.slice(-200)) ? flag.question : 0);
    entries.push(row.seq, row.sessionKey, Math.floor(Date.parse(timestamp) / 1000), length, flags);
    place++;
  }
  return { entries: Uint32Array.from(entries), postings };
}
