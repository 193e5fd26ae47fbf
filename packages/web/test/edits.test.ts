import { expect, test } from "vitest";
import { editOf } from "../src/tools/edits.ts";

test("a replacement is a diff, and the rest of its input is kept", () => {
  expect(editOf("patch", { path: "a", old_string: "x\ny", new_string: "x\nz", replace_all: true })).toEqual({
    patch: " x\n-y\n+z",
    added: 1,
    removed: 1,
    rest: { path: "a", replace_all: true },
  });
  expect(editOf("edit", { oldString: "", newString: "new" }).patch).toBe("+new");
});

test("several edits are hunks, and none of their options is hidden", () => {
  const edits = [
    { oldText: "a", newText: "b" },
    { oldText: "c", newText: "", replace_all: true },
  ];
  expect(editOf("MultiEdit", { edits })).toMatchObject({
    patch: "-a\n+b\n@@\n-c",
    rest: { edits: [{}, { replace_all: true }] },
  });
});

test("a written file is all added lines, and other inputs are no edit", () => {
  expect(editOf("Write", { file_path: "a", content: "1\n2\n" })).toMatchObject({ patch: "+1\n+2", added: 2 });
  for (const input of [null, "text", { content: "a note" }, { edits: [1] }, { old_string: 1, new_string: 2 }]) {
    expect(editOf("write", input)).toBeNull();
  }
});

test("texts too different to compare quickly are shown whole", () => {
  const lines = (name) => Array.from({ length: 20_000 }, (_, at) => name + at).join("\n");
  expect(editOf("Edit", { old_string: lines("a"), new_string: lines("b") })).toMatchObject({
    added: 20_000,
    removed: 20_000,
  });
});
