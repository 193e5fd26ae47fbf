import fc from "fast-check";
import { expect, test } from "vitest";
import { textOfContent } from "../src/content.ts";
import { readMessages } from "../src/messages.ts";
import { Responses } from "../src/responses.ts";
import { tokensOf } from "../src/usage.ts";

const check = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 300 });

const chunk = fc.record(
  {
    sessionUpdate: fc.constantFrom("agent_message_chunk", "agent_thought_chunk"),
    messageId: fc.constantFrom("m1", "m2"),
    content: fc.record({ type: fc.constant("text"), text: fc.string({ unit: "grapheme", minLength: 1 }) }),
  },
  { requiredKeys: ["sessionUpdate", "content"] },
);
const report = fc.record({
  sessionUpdate: fc.constantFrom("tool_call", "tool_call_update"),
  toolCallId: fc.constantFrom("1", "2", "3"),
  status: fc.constantFrom(undefined, "pending", "in_progress", "completed", "failed"),
});
const updates = fc.array(fc.oneof(chunk, report, fc.constant({ sessionUpdate: "usage_update" })), { maxLength: 30 });

function eventsOf(list, dialect = {}) {
  const events = [];
  const responses = new Responses(dialect, (event) => {
    if (event.text && events.at(-1)?.type === event.type) events.at(-1).text += event.text;
    else events.push(event);
  });
  for (const update of list) responses.read(update);
  responses.flush();
  return events;
}

test("merging chunks changes no event, whatever else is printed", () => {
  check(updates, fc.string(), (list, noise) => {
    const lines = list.flatMap((update) => [
      JSON.stringify({ jsonrpc: "2.0", method: "session/update", params: { sessionId: "s", update } }),
      noise,
    ]);
    const merged = readMessages(lines).messages.map(({ params }) => params.update);
    expect(eventsOf(merged)).toEqual(eventsOf(list));
  });
});

test("noise counts only since the last message", () => {
  const message = JSON.stringify({ jsonrpc: "2.0", id: 1, result: {} });
  expect(readMessages(["a", message, "b", message, "c", "d"]).noise).toEqual(["c", "d"]);
});

test("no line makes the reader throw", () => {
  const message = fc.record({
    jsonrpc: fc.constant("2.0"),
    method: fc.constant("session/update"),
    params: fc.jsonValue(),
  });
  check(fc.array(fc.oneof(fc.string(), fc.json(), message.map(JSON.stringify))), (lines) => {
    expect(() => readMessages(lines)).not.toThrow();
  });
});

test("in any order of updates, no text or call is lost, and a call is updated only in a turn that started it", () => {
  check(updates, fc.boolean(), (list, marksResponses) => {
    const events = eventsOf(list, { marksResponses });
    expect(events.map(({ text }) => text ?? "").join("")).toBe(list.map(({ content }) => content?.text ?? "").join(""));
    expect(new Set(events.flatMap(({ id }) => id ?? []))).toEqual(
      new Set(list.flatMap(({ toolCallId }) => toolCallId ?? [])),
    );
    const started = new Set();
    for (const { type, id } of events) {
      if (type === "turn-end") started.clear();
      if (type === "tool-start") started.add(id);
      if (type === "tool-update") expect(started).toContain(id);
    }
  });
});

test("a diff, applied to the old text, gives the new", () => {
  const file = fc.string({ unit: fc.constantFrom("a\n", "b\n", "\n", "c") });
  check(file, file, (oldText, newText) => {
    const diff = textOfContent([{ type: "diff", path: "f", oldText, newText }]);
    const [, from, count, body] = /@@ -(\d+),(\d+) [^\n]*\n(.*)/s.exec(diff);
    const added = body.replaceAll("\n\\ No newline at end of file\n", "\0\n").match(/^\+.*\n/gm) ?? [];
    const lines = oldText.split(/(?<=\n)/);
    lines.splice(+count ? from - 1 : +from, +count, ...added.map((line) => line.slice(1).replace("\0\n", "")));
    expect(lines.join("")).toBe(newText);
  });
});

test.each([
  ["inside both", { inputTokens: 100, outputTokens: 10 }],
  ["apart from both", { inputTokens: 70, outputTokens: 6 }],
  ["inside input only", { inputTokens: 100, outputTokens: 6 }],
  ["inside output only", { inputTokens: 70, outputTokens: 10 }],
])("cached tokens and thoughts counted %s are counted once", (_, counts) => {
  const usage = { ...counts, totalTokens: 110, cachedReadTokens: 20, cachedWriteTokens: 10, thoughtTokens: 4 };
  expect(tokensOf({ usage })).toEqual({ input: 100, output: 10 });
});
