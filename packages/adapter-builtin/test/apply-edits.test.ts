import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../src/tools/apply-edits.ts";

const textOf = (...units) => fc.string({ unit: fc.constantFrom("a", "部", "🚀", "$&", " ", ...units) });

test("only the found text changes, whatever the file's line ends and the edits' order", () => {
  const part = fc.record({ kept: textOf("\n", "\r\n"), old: textOf("\n", "\r\n"), replace: textOf(), rank: fc.nat() });
  const property = fc.property(fc.constantFrom("", "\uFEFF"), fc.array(part, { minLength: 1 }), (bom, parts) => {
    // Each find begins with a line end, where an offset is easiest to get wrong.
    const found = parts.map((part, at) => ({ ...part, old: `${part.rank % 2 ? "\r\n" : "\n"}<${at}>${part.old}` }));
    const edits = found
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ old, replace }) => ({ find: old.replaceAll("\r", ""), replace }));
    const fileWith = (field) => bom + found.map((part) => part.kept + part[field]).join("");
    expect(applyEdits(fileWith("old"), edits)).toBe(fileWith("replace"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("new lines end as the line that they are put into", () => {
  const edits = ["a", "b", "d"].map((find) => ({ find, replace: "1\n2" }));
  expect(applyEdits("a\nb\r\nc\r\nd", edits)).toBe("1\n2\n1\r\n2\r\nc\r\n1\r\n2");
});
