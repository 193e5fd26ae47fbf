import fc from "fast-check";
import { expect, test } from "vitest";
import { escaped, SafePieces, safe } from "../src/terminal/safe-text.ts";
import { printTable } from "../src/terminal/table.ts";
import { fit, widthOf } from "../src/terminal/width.ts";

const seed = 5;
const bits = ["\x1b", "[", "]", "31", "m", ";", "\x07", "\\", "\x9b", "\r", "\n", "\t", "a", "字", "\u202e", "(", "B"];
const noisy = fc.string({ unit: fc.constantFrom(...bits), maxLength: 40, size: "max" });
const obeyed = /[^\P{Cc}\n\t]|\u202e/u;

test("colours and titles go whole, and text stays", () => {
  expect(safe("\x1b[1;31m红\x1b[0m\x1b]8;;http://a\x1b\\link\x1b]8;;\x07\ta\r\n")).toBe("红link\ta\n");
});

test("no control survives, however the text is cut into pieces", () => {
  const property = fc.property(fc.array(noisy), (pieces) => {
    const stream = new SafePieces();
    expect(pieces.map((piece) => stream.next(piece)).join("") + stream.end()).not.toMatch(obeyed);
    expect(safe(pieces.join("")) + escaped(pieces.join(""))).not.toMatch(obeyed);
  });
  fc.assert(property, { seed });
});

test("a sequence that is split between pieces leaves nothing behind", () => {
  const stream = new SafePieces();
  expect([..."a\x1b[31mb\x1b]0;t\x1b\\c"].map((piece) => stream.next(piece)).join("")).toBe("abc");
});

test("escaped JSON is the same JSON", () => {
  fc.assert(
    fc.property(noisy, (text) => void expect(JSON.parse(escaped(JSON.stringify(text)))).toBe(text)),
    { seed },
  );
});

test("a cut line fits and splits no character", () => {
  expect(["中文", "ｶﾅ", "e\u0301", "😀", "𠮷，"].map(widthOf)).toEqual([4, 2, 1, 2, 4]);
  const property = fc.property(fc.string({ unit: "grapheme" }), fc.integer({ min: 1, max: 12 }), (text, columns) => {
    const cut = fit(text, columns);
    expect([widthOf(cut) <= columns, cut.isWellFormed(), cut === text]).toEqual([true, true, widthOf(text) <= columns]);
  });
  fc.assert(property, { seed });
});

test("a table aligns Chinese, and cuts the column that may shrink", () => {
  const lines = [];
  const rows = [
    ["代理", 7, "修复登录后重定向到别处的问题"],
    ["a\nb", 1200, "short"],
  ];
  const columns = [
    { title: "NAME", cell: (row) => row[0] },
    { title: "N", cell: (row) => row[1], align: "right" },
    { title: "TITLE", cell: (row) => row[2], shrinks: true },
  ];
  printTable(rows, columns, { columns: 27, style: { dim: String }, line: (text) => lines.push(...text.split("\n")) });
  expect(lines).toEqual(["NAME     N  TITLE", "代理     7  修复登录后重定…", "a b   1200  short"]);
});
