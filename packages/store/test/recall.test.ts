import fc from "fast-check";
import { expect, test } from "vitest";
import { bestOf } from "../src/memory/recall/best.ts";
import { periodsIn } from "../src/memory/recall/periods.ts";
import { queryTerms } from "../src/memory/recall/query-terms.ts";
import { visitTerms } from "../src/memory/recall/words.ts";

const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

test("bestOf agrees with sorting everything", () => {
  const passes = (at) => at % 3 > 0;
  check(
    fc.property(fc.array(fc.nat(9), { size: "large" }), fc.nat(8), (scores, count) => {
      const all = [...scores.keys()].filter((at) => scores[at] > 0 && passes(at));
      const sorted = all.sort((a, b) => scores[b] - scores[a] || b - a);
      expect(bestOf(Uint32Array.from(scores), count, passes)).toEqual(sorted.slice(0, count));
    }),
  );
});

test("a text is indexed under every term that it would ask for", () => {
  const piece = fc.constantFrom(
    "登录",
    "重",
    "的",
    "𠮷",
    "デプロイ",
    "배포",
    "getUserName",
    "Größe",
    "C++",
    " ",
    "，",
    "42",
  );
  check(
    fc.property(fc.array(fc.oneof(piece, fc.string({ unit: "grapheme", maxLength: 3 }))), (pieces) => {
      const text = pieces.join("");
      const indexed = new Set();
      visitTerms(text, (term) => indexed.add(term));
      expect(queryTerms(text).filter(({ term }) => !indexed.has(term))).toEqual([]);
    }),
  );
});

test.each([
  ["in May 2023", "2023-05-01", "2023-06-01"],
  ["on Sept. 3rd, 2024", "2024-09-02", "2024-09-07"],
  ["2024年12月", "2024-12-01", "2025-01-01"],
  ["during 2022", "2022-01-01", "2023-01-01"],
  ["last March", "2027-03-01", "2027-04-01"],
  ["昨天说的", "2027-06-08", "2027-06-09"],
  ["you may march on", undefined, undefined],
])("the period of %j", (text, ...days) => {
  const [period = []] = periodsIn(text, new Date("2027-06-10"));
  expect([0, 1].map((end) => period[end] && new Date(period[end] * 1000).toISOString().slice(0, 10))).toEqual(days);
});
