import { textTurn } from "@sumeru/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { noteOf, tighter } from "../src/history/cut.ts";
import { History } from "../src/history/history.ts";

async function historyOf(turns) {
  const history = new History();
  await history.catchUp((from) => turns.map((turn, index) => ({ ...turn, index })).slice(from));
  return history;
}

const text = fc.constantFrom(1, 200, 5000).map((length) => "文".repeat(length));
const call = fc.record({
  id: fc.uuid(),
  tool: fc.string(),
  input: fc.oneof(text, fc.record({ text })),
  output: fc.option(text),
});
const turn = fc
  .tuple(
    fc.constantFrom("user", "assistant", "assistant", "system"),
    text,
    fc.array(call, { maxLength: 2 }),
    fc.boolean(),
  )
  .map(([role, content, toolCalls, partial]) => ({
    ...textTurn(role, content),
    ...(role === "assistant" && { toolCalls, partial }),
  }));

test("every cut is smaller, is a valid conversation with the newest message whole, and is found again in the record", async () => {
  const property = fc.asyncProperty(fc.array(turn), fc.array(turn), async (before, after) => {
    const message = "Do this. ".repeat(300);
    const record = [
      textTurn("user", "First"),
      ...before,
      textTurn("user", message),
      ...after.filter(({ role }) => role !== "user"),
    ];
    let history = await historyOf(record);
    const nextCut = () => tighter(history.cut, history.turns, (tried) => history.size(tried));
    for (let cut = nextCut(); cut; cut = nextCut()) {
      expect(history.size(cut)).toBeLessThan(history.size(history.cut));
      const messages = history.messages(cut);
      expect(messages[0].role).toBe("user");
      expect(messages.findLast(({ role }) => role === "user").content.endsWith(message)).toBe(true);
      const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
      expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(called);

      record.push(textTurn("system", noteOf(cut)));
      history = await historyOf(record);
      expect(history.messages(history.cut)).toEqual(messages);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("the stored form of a cut is understood", async () => {
  const note =
    "The model's context is full. Tool output is dropped before turn 9. Long text is shortened before turn 5. " +
    "Whole turns are left out before turn 2. The record keeps everything.";
  expect((await historyOf([textTurn("system", note)])).cut).toEqual({ output: 9, text: 5, turns: 2 });
  expect((await historyOf([textTurn("user", note)])).cut).toEqual({ output: 0, text: 0, turns: 0 });
});

test("a later day is told in its first message", async () => {
  const on = (day, role) => ({ ...textTurn(role, "Hi"), timestamp: new Date(2030, 0, day, 12).toISOString() });
  const history = await historyOf([1, 2, 2].flatMap((day) => [on(day, "user"), on(day, "assistant")]));
  expect(history.firstDay).toBe("2030-01-01");
  const said = history.messages(history.cut).filter(({ role }) => role === "user");
  expect(said.map(({ content }) => content)).toEqual(["Hi", "[The date is now 2030-01-02.]\nHi", "Hi"]);
});
