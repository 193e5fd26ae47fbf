import fc from "fast-check";
import { expect, test } from "vitest";
import { pastMessages } from "../src/past-messages.ts";

// So few words that most are said more than once.
const talk = fc.array(fc.constantFrom("Yes", "Go on", "好"), { maxLength: 8 });
const rowsOf = (texts, start, step, fields) =>
  texts.map((content, at) => ({ session_id: "a", role: "user", content, timestamp: start + at * step, ...fields }));
const said = (rows, source = []) => pastMessages(rows, source, true).map(({ content }) => content);

test("compaction's summary and copies are left out, and what was said again is kept", () => {
  const property = fc.property(talk, talk, fc.nat(8), (before, after, kept) => {
    const copies = ["[CONTEXT COMPACTION — REFERENCE ONLY] A summary.", ...before.slice(kept)];
    const archived = rowsOf(before, 100, 1, { active: 0, compacted: 1 });
    expect(said([...archived, ...rowsOf(copies, 200, 1e-6), ...rowsOf(after, 300, 1)])).toEqual([...before, ...after]);
  });
  fc.assert(property, { seed: 1 });
});

test("a branch's copied start and what was undone are left out", () => {
  const undone = rowsOf(["Oops"], 300, 1, { active: 0, compacted: 0 });
  const branch = [...rowsOf(["One", "Two"], 200, 1), ...undone, ...rowsOf(["Three", "One"], 400, 1)];
  expect(said(branch, rowsOf(["One", "Two"], 100, 1))).toEqual(["Three", "One"]);
});

const tooDeep = "[".repeat(20_000) + "]".repeat(20_000);

test.each(["[null]", `[{"text":${tooDeep}}]`, `[{"type":${tooDeep}}]`])("odd parts are kept as text: %#", (parts) => {
  expect(said(rowsOf([`\0json:${parts}`, "Next"], 100, 1))).toEqual([parts, "Next"]);
});

// Node 20 cannot write such a value as JSON again, and Node 26 can, so the output's layout differs between them.
test.each(["error", "hint"])("a command's result with a deeply nested %s loses nothing", (field) => {
  const calls = JSON.stringify([{ id: "1", function: { name: "terminal", arguments: "{}" } }]);
  const content = `{"output":"found","exit_code":0,"${field}":${tooDeep}}`;
  const rows = [
    ...rowsOf([""], 100, 1, { role: "assistant", tool_calls: calls }),
    ...rowsOf([content], 101, 1, { role: "tool", tool_call_id: "1" }),
  ];
  const [{ output, exitCode }] = pastMessages(rows, [], true)[0].toolCalls;
  expect(output).toContain("found");
  expect(output).toContain(tooDeep);
  expect(exitCode).toBe(0);
});
