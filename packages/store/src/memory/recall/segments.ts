// How a project's index lies on disk: in segments of turns, each with a list of postings for each of its terms.
import type { Connection } from "../../database/connection.ts";

/** A posting is 16 bits: a turn's place in its segment, above how often it has the term. */
export const countBits = 3;
export const mostCount = 2 ** countBits - 1;
export const segmentTurns = 2 ** (16 - countBits);

/** A turn's entry is this many 32-bit numbers. One that was removed keeps only its seq. */
export const entrySize = 5;
export const field = { seq: 0, session: 1, seconds: 2, length: 3, flags: 4 };
export const flag = { user: 1, note: 2, question: 4 };

export interface Batch {
  entries: Uint32Array;
  postings: Map<number, number[]>;
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength);
export const asEntries = ({ buffer, byteOffset, length }: Buffer) => new Uint32Array(buffer, byteOffset, length / 4);
const asPostings = ({ buffer, byteOffset, length }: Buffer) => new Uint16Array(buffer, byteOffset, length / 2);

/**
 * A project takes its segments' ids in groups of eight. A key is the group, the term's 40 bits, and the place in the
 * group. So a query finds a term's eight lists on one page, and a change to a segment stays within its group's pages.
 */
const groupBits = 3;
const termBits = 40;
const placeMask = 2 ** groupBits - 1;
const firstKeyOf = (id: string): string => `(${id} >> ${groupBits} << ${termBits + groupBits})`;
/** The term is the statement's next parameter. */
const keyOf = (id: string): string => `(${firstKeyOf(id)} | (${id} & ${placeMask}) | (? << ${groupBits}))`;
const termOfKey = `key >> ${groupBits} & ${2 ** termBits - 1}`;
const ofSegment = `key >= ${firstKeyOf("@id")} AND key < ${firstKeyOf(`(@id + ${placeMask + 1})`)}
  AND key & ${placeMask} = @id & ${placeMask}`;

/** The id for the segment that follows a project's last. */
export function nextSegment(index: Connection, last: number | undefined): number {
  if (last !== undefined && (last & placeMask) < placeMask) return last + 1;
  return index.value(`SELECT (coalesce(max(id), 0) | ${placeMask}) + 1 FROM segments`);
}

/** Adds turns to a segment, which may be new. */
export function extendSegment(index: Connection, project: number, id: number, batch: Batch): void {
  const { entries, postings } = batch;
  index.run(
    `INSERT INTO segments VALUES (?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET last = excluded.last, turns = CAST(turns || excluded.turns AS BLOB)`,
    ...[id, project, entries[0], entries.at(-entrySize), bytesOf(entries)],
  );
  const append = `INSERT INTO postings VALUES (${keyOf("?")}, ?)
    ON CONFLICT DO UPDATE SET list = CAST(list || excluded.list AS BLOB)`;
  for (const term of Float64Array.from(postings.keys()).sort()) {
    index.run(append, id, id, term, bytesOf(new Uint16Array(postings.get(term) ?? [])));
  }
}

/** A term's postings in each of these segments, by the segment's position. */
export function readPostings(index: Connection, segments: number[], term: number): Uint16Array[] {
  // One blob for all the segments, since making a Buffer costs more than finding its row.
  const { lists, sizes } = index.get(
    `SELECT CAST(group_concat(list, '') AS BLOB) AS lists, json_group_array(octet_length(list) / 2) AS sizes
    FROM json_each(?) s LEFT JOIN postings p ON p.key = ${keyOf("s.value")}`,
    JSON.stringify(segments),
    term,
  ) as { lists: Buffer | null; sizes: string };
  if (!lists) return [];
  const all = asPostings(lists);
  let end = 0;
  return (JSON.parse(sizes) as (number | null)[]).map((size) => {
    end += size ?? 0;
    return all.subarray(end - (size ?? 0), end);
  });
}

export function dropSegments(index: Connection, project: number): void {
  for (const id of index.column("DELETE FROM segments WHERE project = ? RETURNING id", project)) {
    index.run(`DELETE FROM postings WHERE ${ofSegment}`, { id });
  }
}

/** Takes turns out of a segment. Says whether it held any of them. */
export function removeFromSegment(index: Connection, id: number, seqs: Set<number>): boolean {
  const entries = asEntries(index.value<Buffer>("SELECT turns FROM segments WHERE id = ?", id));
  const places = new Set<number>();
  for (let at = 0; at < entries.length; at += entrySize) {
    if (!seqs.has(entries[at] as number)) continue;
    places.add(at / entrySize);
    entries.fill(0, at + 1, at + entrySize);
  }
  if (places.size === 0) return false;
  index.run("UPDATE segments SET turns = ? WHERE id = ?", bytesOf(entries), id);
  for (const [term, list] of listsWith(index, id, places)) {
    const kept = list.filter((posting) => !places.has(posting >> countBits));
    if (kept.length === 0) index.run(`DELETE FROM postings WHERE key = ${keyOf("@id")}`, { id }, term);
    else index.run(`UPDATE postings SET list = ? WHERE key = ${keyOf("@id")}`, bytesOf(kept), { id }, term);
  }
  return true;
}

/** The terms that occur in these places of a segment, with their postings. It reads one blob, as `readPostings` does. */
function* listsWith(index: Connection, id: number, places: Set<number>): Generator<[number, Uint16Array]> {
  const { lists, terms, sizes } = index.get(
    `SELECT CAST(group_concat(list, '') AS BLOB) AS lists, json_group_array(${termOfKey}) AS terms,
    json_group_array(octet_length(list) / 2) AS sizes FROM postings WHERE ${ofSegment}`,
    { id },
  ) as { lists: Buffer | null; terms: string; sizes: string };
  if (!lists) return;
  const [all, sizeOf] = [asPostings(lists), JSON.parse(sizes) as number[]];
  let end = 0;
  for (const [at, term] of (JSON.parse(terms) as number[]).entries()) {
    const start = end;
    let isHit = false;
    for (const stop = end + (sizeOf[at] as number); end < stop; end++) {
      isHit ||= places.has((all[end] as number) >> countBits);
    }
    if (isHit) yield [term, all.subarray(start, end)];
  }
}
