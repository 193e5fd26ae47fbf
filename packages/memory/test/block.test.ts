import { maxRecallCharacters, recallFence, withoutRecalled } from "@sumeru/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deservesRecall } from "../src/automatic.ts";
import { blockOf } from "../src/block.ts";

const pieces = [
  recallFence.opening,
  recallFence.closing,
  "</SUMERU-memory >",
  "\n",
  "\r",
  "\u2028",
  "[2025",
  " @a",
  "😀",
  "x",
];
const contents = fc
  .array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(1, 2, 900)))
  .map((runs) => runs.map(([piece, times]) => piece.repeat(times)).join(""));

test("no stored text leaves its quotation, or makes a block too long", () => {
  const property = fc.property(fc.array(contents, { minLength: 1, maxLength: 5 }), (texts) => {
    const sessionId = `ses_${"0".repeat(26)}`;
    const block = blockOf(
      texts.map((content) => ({ content, sessionId, role: "assistant", timestamp: "2025-01-01T00:00:00Z" })),
    );
    expect(block.length).toBeLessThanOrEqual(maxRecallCharacters);
    expect(block.isWellFormed()).toBe(true);
    expect(block.match(/<\/?sumeru/gi)).toHaveLength(2);
    expect(block).not.toMatch(/\s@a/);
    const unquoted = block.split(/[\n\r\u2028]/).filter((line) => line && !line.startsWith(">"));
    expect(unquoted).toHaveLength(3 + texts.length);
    expect(withoutRecalled(`before ${block}\n\nafter`)).toBe("before after");
    expect(withoutRecalled(JSON.stringify({ result: block }))).toBe('{"result":""}');
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["fix the bug", true],
  ["fix it", false],
  ["don't re-run", false],
  ["ok , go !", false],
  ["改端口", true],
  ["好的", false],
  ["用pnpm装", true],
  ["/compact keep the plan", false],
  ["/etc/hosts is wrong", true],
])("%s deserves recall: %s", (message, expected) => {
  expect(deservesRecall(message)).toBe(expected);
});
