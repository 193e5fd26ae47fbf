import { fileURLToPath } from "node:url";
import { loadScenes } from "@sumeru/lab";
import { expect, test } from "vitest";
import { packOutput, packScenes, unpackOutput, unpackScenes } from "../src/trials/parcels.ts";

const scenes = loadScenes([fileURLToPath(new URL("../../../scenes", import.meta.url))]);
const folder = { kind: "folder" };
const file = { kind: "file", bytes: Buffer.from("x"), executable: false };
const link = (target) => ({ kind: "link", target });
const carried = (tree) => unpackScenes(packScenes([{ ...scenes[0], workspace: new Map(Object.entries(tree)) }]), "");

test("the shipped scenes arrive as they are, but for their solutions", () => {
  expect(unpackScenes(packScenes(scenes), "")).toEqual(
    scenes.map((scene) => ({ ...scene, folder: "", solution: new Map() })),
  );
});

test("links within a tree arrive", () => {
  expect(carried({ a: folder, "a/up": link(".."), b: file, c: link("a/up/b") })[0].workspace.size).toBe(4);
});

test.each([
  { "../out": file },
  { "..": folder },
  { "/out": file },
  { a: folder, "a/../../out": file },
  { out: link("/") },
  { out: link("..") },
  { a: folder, "a/up": link(".."), out: link("a/up/..") },
  { a: folder, b: link("a"), "b/through": file },
  { loop: link("loop") },
])("a tree that leads out is refused: %j", (tree) => {
  expect(() => carried(tree)).toThrow("leads out");
});

test("a trial's files have fixed names", () => {
  expect(() => unpackOutput(packOutput({ result: {}, files: { "../out": "x" } }))).toThrow("../out");
});
