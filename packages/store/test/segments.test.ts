import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { openRecallIndex } from "../src/memory/recall/index-file.ts";
import {
  countBits,
  dropSegments,
  extendSegment,
  nextSegment,
  readPostings,
  removeFromSegment,
} from "../src/memory/recall/segments.ts";

const terms = [1, 2, 7, 8, 2 ** 39, 2 ** 40 - 1];
const posting = (place) => (place << countBits) + 1;

/** Two turns with these terms. Their seqs are 1 and 2. */
const batchOf = (some) => ({
  entries: Uint32Array.of(1, 1, 0, 0, 0, 2, 1, 0, 0, 0),
  postings: new Map(some.map((term) => [term, [posting(0), posting(1)]])),
});

test("projects that grow side by side keep their own postings, through removals and a drop", () => {
  const segment = fc.record({ project: fc.nat(2), has: fc.subarray(terms), losesFirst: fc.boolean() });
  const property = fc.property(fc.array(segment, { maxLength: 60, size: "max" }), (planned) => {
    const index = openRecallIndex(join(scratch(), "recall.db"));
    const made = [];
    const of = (wanted) => made.filter(({ project }) => project === wanted);
    for (const next of planned) {
      const id = nextSegment(index, of(next.project).at(-1)?.id);
      extendSegment(index, next.project, id, batchOf(next.has));
      made.push({ ...next, id });
    }
    for (const { id, losesFirst } of made) if (losesFirst) removeFromSegment(index, id, new Set([1]));
    dropSegments(index, 0);

    for (const [project, term] of [0, 1, 2].flatMap((project) => terms.map((term) => [project, term]))) {
      const ids = of(project).map(({ id }) => id);
      const lists = readPostings(index, ids, term);
      const expected = of(project).map(({ has, losesFirst }) =>
        project > 0 && has.includes(term) ? [0, 1].slice(Number(losesFirst)).map(posting) : [],
      );
      expect(ids.map((_, at) => [...(lists[at] ?? [])])).toEqual(expected);
    }
    index.close();
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("an index of an earlier layout is emptied once, and keeps its vectors", () => {
  const file = join(scratch(), "recall.db");
  function rowsAfter(sql) {
    const before = openRecallIndex(file);
    before.raw.exec(`
      INSERT INTO projects VALUES (1, 'name', 'basis', 2, 0);
      REPLACE INTO vectors VALUES (1, 'basis', x'00');
      ${sql}`);
    extendSegment(before, 1, 8, batchOf([1]));
    before.close();
    const index = openRecallIndex(file);
    const rows = ["projects", "segments", "postings", "vectors"].map((name) =>
      index.value(`SELECT count(*) FROM ${name}`),
    );
    index.close();
    return rows;
  }
  expect(rowsAfter("PRAGMA user_version = 0")).toEqual([0, 0, 0, 1]);
  expect(rowsAfter("")).toEqual([1, 1, 1, 1]);
});
