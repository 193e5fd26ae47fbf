import fc from "fast-check";
import { expect, test } from "vitest";
import { countParts, partAt, partOf } from "../src/text/parts.ts";
import { isPatch, visibleText } from "../src/text/plain.ts";
import { patternOf } from "../src/text/sought.ts";

test("the parts of a text add up to it, are bounded, and split no character", () => {
  const piece = fc.tuple(fc.constantFrom("a", "\n", "😀", "部署\n"), fc.nat(900));
  const texts = fc.array(piece).map((pieces) => pieces.map(([unit, times]) => unit.repeat(times)).join(""));
  const check = (text, size, pick) => {
    const parts = Array.from({ length: countParts(text, size) }, (_, part) => partOf(text, part, size));
    expect(parts.join("")).toBe(text);
    expect(parts.every((part) => part.isWellFormed() && part.length <= size + 500)).toBe(true);
    const at = pick % (text.length || 1);
    const found = partAt(text, at, size);
    const start = parts.slice(0, found).join("").length;
    expect(start <= at && at < start + (parts[found].length || 1)).toBe(true);
  };
  fc.assert(fc.property(texts, fc.integer({ min: 600, max: 2000 }), fc.nat(), check), { seed: 1 });
});

test("a query's words and phrases are matched as text", () => {
  expect("C++ a.b axb Two\nwords 登录".match(patternOf('c++ a.b "two words" “登录” ('))).toEqual([
    "C++",
    "a.b",
    "Two\nwords",
    "登录",
  ]);
  expect(patternOf(' "" ')).toBeNull();
});

test("colour codes are dropped, and patches are told from other output", () => {
  expect(visibleText("\u001b[1;32mpassed\u001b[0m")).toBe("passed");
  const outputs = ["--- a\n+++ b\n@@ -1 +1 @@\n", "*** Begin Patch\n", "--- FAIL: TestLogin\n", "- a list"];
  expect(outputs.map(isPatch)).toEqual([true, true, false, false]);
});
