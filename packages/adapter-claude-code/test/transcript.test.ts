import fc from "fast-check";
import { expect, test } from "vitest";
import { Transcript } from "../src/transcript.ts";

const words = fc.string({ unit: "grapheme", minLength: 1 }).map((text) => `Say ${text}`);
const exchanges = fc.array(fc.record({ prompt: words, answer: words, calls: fc.nat(3) }), { maxLength: 4 });

/** Lines in the form that Claude Code writes, one for each block. */
function linesOf(all) {
  const entries = all.flatMap(({ prompt, answer, calls }, at) => {
    const said = (id, stop_reason, block) => ({ type: "assistant", message: { id, stop_reason, content: [block] } });
    const ids = Array.from({ length: calls }, (_, call) => `call_${at}_${call}`);
    return [
      { type: "user", message: { content: prompt } },
      ...ids.flatMap((id) => [
        said(`work_${at}`, "tool_use", { type: "tool_use", id, name: "Bash", input: {} }),
        { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content: id }] } },
      ]),
      said(`end_${at}`, "end_turn", { type: "thinking", thinking: "Hm." }),
      said(`end_${at}`, "end_turn", { type: "text", text: answer }),
    ];
  });
  return entries.map((entry, at) =>
    JSON.stringify({ ...entry, uuid: `${at}`, cwd: "/app", timestamp: new Date(1e12 + at).toISOString() }),
  );
}

function read(lines, hasEnded) {
  const transcript = new Transcript("one");
  for (const line of lines) transcript.add(line);
  return transcript.conversations(hasEnded).flatMap(({ messages }) => messages);
}

test("a transcript that is still being written gives only messages that will not change", () => {
  const property = fc.property(exchanges, (all) => {
    const lines = linesOf(all);
    const whole = read(lines, false);
    expect(whole.flatMap(({ content }) => content || [])).toEqual(
      all.flatMap(({ prompt, answer }) => [prompt, answer]),
    );
    for (const end of lines.keys()) {
      const soFar = read(lines.slice(0, end), false);
      expect(soFar).toEqual(whole.slice(0, soFar.length));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("damaged and repeated lines change nothing", () => {
  const property = fc.property(exchanges, fc.json(), fc.nat(), (all, junk, cut) => {
    const lines = linesOf(all);
    const withJunk = lines.flatMap((line) => [junk, line.slice(0, cut % line.length), line, line]);
    expect(read(withJunk, true)).toEqual(read(lines, true));
  });
  fc.assert(property, { seed: 1 });
});
