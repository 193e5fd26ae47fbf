import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { SetupError } from "@sumeru/core";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { planTrials } from "../src/experiment/plan.ts";
import { ablate } from "../src/scene/ablate.ts";
import { loadScenes } from "../src/scene/load.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "scenes-")));
afterAll(() => rmSync(root, { recursive: true }));
writeFileSync(join(root, "outside.md"), "Not the scene's.");

/** A file's content may be `{ link }`. */
function load(yaml, files = {}) {
  const folder = mkdtempSync(join(root, "scene-"));
  for (const [path, content] of Object.entries({ "scene.yaml": yaml, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (typeof content === "object") symlinkSync(content.link, join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  return loadScenes([folder])[0];
}
const base = "name: s\ntask: Do it.\n";
const skillsOf = ({ variants: [{ skills }] }) =>
  skills.map(({ name, files }) => [name, files.get("SKILL.md").bytes.toString(), files.size]);
const skill = "---\nname: tidy\ndescription: Be tidy.\n---\nSweep.\n";

test("the five plain keys are enough", () => {
  const scene = load(
    "name: 首次使用\ndescription: >\n  从零开始。\ntools:\n  - git\nknowledge:\n  skills: []\n  memory:\ntask: |\n  你好\n",
  );
  expect(scene).toMatchObject({ name: "首次使用", checks: [], tools: [{ name: "git" }] });
  expect(scene.variants).toEqual([{ name: "default", control: null, task: "你好\n", skills: [], memory: [] }]);
});

describe("a fault has its file, line and key", () => {
  test.each([
    ["name: s", /scene\.yaml:1: task: is required/],
    [`${base}chekcs: []`, /:3: chekcs: unknown key "chekcs"\. Did you mean "checks"/],
    [`${base}checks:\n  - run: a\n  - rn: b`, /:5: checks\.1\.rn: .*Did you mean "run"\?$/],
    [`${base}checks:\n  - test -f x`, /:4: checks\.0: a check looks like/],
    [`${base}checks:\n  - run: a\n    text: b`, /:4: checks\.0: a check has one of/],
    [`${base}checks:\n  - run: ! grep TODO a`, /:4: put a text that starts with ! in quotes/],
    [`${base}checks:\n  - pattern: "("`, /:4: checks\.0\.pattern: Invalid regular/],
    [`${base}variants:\n  a:\n    tools: []`, /:5: variants\.a\.tools: unknown key/],
    [`${base}variants:\n  - name: a`, /:3: variants: .*by name/],
    [`${base}variants:\n  ../a: {}`, /:4: variants\.\.\.\/a: a name is/],
    ["name: ../s\ntask: x", /:1: name: a name is/],
    [`${base}task: Again.`, /:3: Map keys must be unique/],
    [`${base}knowledge:\n  memory:\n    - missing.md`, /:5: knowledge\.memory\.0: there is no missing\.md/],
    [`${base}knowledge:\n  skills: [tidy]`, /:4: knowledge\.skills\.0: there is no tidy/],
    [`${base}knowledge:\n  skills: [{ name: a, text: x }, { name: a, text: y }]`, /skills\.1: there are two skills/],
    [`${base}knowledge:\n  skills: [{ name: a }]`, /skills\.0: give either file or text/],
  ])("%j", (yaml, message) => {
    expect(() => load(yaml)).toThrow(message);
  });

  test("whatever the file holds", () => {
    const keys = fc.constantFrom(
      ..."name task tools checks variants knowledge skills memory run file text __proto__".split(" "),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.string(),
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(keys, tie("value"), { maxKeys: 2 }),
      ),
    }));
    const entries = fc.array(value, { maxLength: 2 });
    const parts = {
      tools: entries,
      checks: entries,
      variants: value,
      knowledge: fc.record({ skills: entries, memory: entries }),
    };
    const property = fc.property(fc.record(parts, { requiredKeys: [] }), (more) => {
      try {
        load(stringify({ name: "s", task: "t", ...more }));
      } catch (error) {
        expect([error.constructor, error.message]).toEqual([SetupError, expect.stringMatching(/scene\.yaml:\d+: /)]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("what leaves the scene's folder is refused", () => {
  test.each([
    ["knowledge: { memory: [../outside.md] }", {}, /leaves the scene's folder/],
    [`knowledge: { memory: [${root}/outside.md] }`, {}, /leaves the scene's folder/],
    ["knowledge: { skills: [~/skill] }", {}, /leaves the scene's folder/],
    ["knowledge: { memory: [a.md] }", { "a.md": { link: "../outside.md" } }, /leaves the scene's folder/],
    ["tools: [../outside.md]", {}, /leaves the scene's folder/],
    [
      "knowledge: { skills: [a] }",
      { "a/SKILL.md": { link: "../../outside.md" } },
      /must be relative, and lead to something inside/,
    ],
    ["knowledge: { memory: [solution/a.md] }", { "solution/a.md": "x" }, /would show the agent/],
    ["knowledge: { skills: [./] }", { "SKILL.md": "x" }, /would show the agent/],
    ["", { "workspace/a": { link: "../checks/b" }, "checks/b": "x" }, /lead to something inside/],
    ["", { "home/a": { link: "." }, "home/b": { link: "a/../scene.yaml" } }, /lead to something inside/],
    ["", { workspace: { link: root } }, /must be a folder/],
  ])("%s %j", (yaml, files, message) => {
    expect(() => load(base + yaml, files)).toThrow(message);
  });
});

describe("knowledge", () => {
  test.each([
    ["a folder", "tidy", { "tidy/SKILL.md": skill, "tidy/more.md": "x" }, 2],
    ["its SKILL.md", "tidy/SKILL.md", { "tidy/SKILL.md": skill, "tidy/more.md": "x" }, 2],
    ["a file saved on Windows", "a.md", { "a.md": `\ufeff${skill.replaceAll("\n", "\r\n")}` }, 1],
    ["a file with bare CRs", "a.md", { "a.md": skill.replaceAll("\n", "\r") }, 1],
    ["text", JSON.stringify(skill), {}, 1],
    ["parts", '{ name: tidy, description: Be tidy., text: "Sweep.\\n" }', {}, 1],
  ])("a skill may be %s", (_, entry, files, size) => {
    expect(skillsOf(load(`${base}knowledge: { skills: [${entry}] }`, files))).toEqual([["tidy", skill, size]]);
  });

  test("a skill without front matter gets it, since agents would skip it", () => {
    const scene = load(`${base}knowledge: { skills: [tidy.md, 先读说明再动手。] }`, { "tidy.md": "# Be tidy\nSweep." });
    expect(skillsOf(scene).map(([, text]) => text)).toEqual([
      "---\nname: tidy\ndescription: Be tidy\n---\n# Be tidy\nSweep.",
      "---\nname: skill-2\ndescription: 先读说明再动手。\n---\n先读说明再动手。",
    ]);
  });

  test("memory is a file if it looks like a path, and otherwise text", () => {
    const entries = ["记忆.md", "Read a.md", "规则写在README.md里。", "/srv is full", { text: "b.md" }];
    const scene = load(base + stringify({ knowledge: { memory: entries } }), { "记忆.md": "From a file.\n" });
    expect(scene.variants[0].memory).toEqual([
      "From a file.",
      "Read a.md",
      "规则写在README.md里。",
      "/srv is full",
      "b.md",
    ]);
  });
});

describe("variants", () => {
  const taught = `${base}knowledge: { skills: [Be tidy.], memory: [A fact.] }\n`;
  const arms = ({ variants }) =>
    variants.map(({ name, control, skills, memory }) => [name, control, skills.length, memory.length]);

  test("override only what they name, and are compared with the first", () => {
    const scene = load(`${taught}variants:\n  2:\n  1: { knowledge: { skills: [] }, task: Other. }`);
    expect(arms(scene)).toEqual([
      ["2", null, 1, 1],
      ["1", "2", 0, 1],
    ]);
    expect(scene.variants.map(({ task }) => task)).toEqual(["Do it.", "Other."]);
  });

  test("a lone one is compared with the scene as it is", () => {
    expect(arms(load(`${taught}variants: { a: { task: x } }`))).toEqual([
      ["default", null, 1, 1],
      ["a", "default", 1, 1],
    ]);
  });

  test("ablation adds a control, unless there is one", () => {
    const ablated = (yaml) => arms(ablate([load(yaml)], "skills")[0]);
    expect(ablated(taught)).toEqual([
      ["without-skills", null, 0, 1],
      ["with-skills", "without-skills", 1, 1],
    ]);
    expect(ablated(`${taught}variants: { on: {}, off: { knowledge: { skills: [] } } }`)).toEqual([
      ["on", "off", 1, 1],
      ["off", null, 0, 1],
    ]);
    expect(() => ablated(base)).toThrow("nothing to take away");
  });

  test("trials take turns, with another arm first in each round", () => {
    const plan = planTrials([load(base)], ["a", "b", "c"], 3);
    expect(plan.map(({ gateway, repeat }) => gateway + repeat).join(" ")).toBe("a1 b1 c1 b2 c2 a2 c3 a3 b3");
  });
});

test("a folder past 512 MiB is refused before its file is read", () => {
  const { folder } = load(base, { "workspace/huge": "" });
  truncateSync(join(folder, "workspace", "huge"), 2 ** 32);
  expect(() => loadScenes([folder])).toThrow(/over 100000 files or 512 MiB/);
});

test("the hash follows what can change an outcome, and nothing else", () => {
  const { hash } = load(base, { "workspace/a": "1" });
  const same = load(`\ufeff# A note\r\n${base.replaceAll("\n", "\r\n")}description: New.`, {
    "workspace/a": "1",
    "solution/a": "2",
  });
  const others = [{ "workspace/a": "2" }, { "home/a": "1" }, { "workspace/a": "1", "checks/a": "" }].map((files) =>
    load(base, files),
  );
  expect([same, ...others].map((scene) => scene.hash === hash)).toEqual([true, false, false, false]);
});
