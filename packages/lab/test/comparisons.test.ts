import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { compareWithBaseline } from "../src/experiment/baseline.ts";
import { answer } from "../src/experiment/comparisons.ts";
import { questionsOf } from "../src/experiment/questions.ts";

const arm = (gateway, passed, judged, more) => ({
  scene: "s",
  variant: "default",
  control: null,
  gateway,
  passed,
  judged,
  errors: 0,
  ...more,
});
const compare = (...arms) => answer(questionsOf(arms.flat()));
const scenes = (count, armsOf) =>
  Array.from({ length: count }, (_, index) => armsOf({ scene: `s${index}` }, index)).flat();

describe("what is said", () => {
  test.each([
    [[0, 3], [3, 3], "too-few", /plan on \d or more/],
    [[1, 1], [1, 1], "too-few", /at least 4 of each/],
    [[0, 4], [4, 4], "better", /^$/],
    [[9, 10], [2, 10], "worse", /^$/],
    [[5, 10], [7, 10], "too-few", /plan on 1\d0 or more/],
    [[10, 10], [10, 10], "too-few", /^$/],
    [[60, 60], [60, 60], "same", /^$/],
  ])("%j against %j is %s", (a, b, verdict, remark) => {
    const [comparison] = compare(arm("a", ...a), arm("b", ...b));
    expect([comparison.verdict, comparison.remarks.join()]).toEqual([verdict, expect.stringMatching(remark)]);
  });

  test("a win that rests on set-up errors says so", () => {
    expect(compare(arm("a", 2, 12), arm("b", 5, 5, { errors: 7 }))).toMatchObject([
      { verdict: "better", remarks: [expect.stringContaining("could overturn")] },
    ]);
    expect(compare(arm("a", 0, 12), arm("b", 11, 11, { errors: 1 }))[0].remarks).toEqual([]);
  });

  test("an arm with no judged trial is compared with nothing", () => {
    expect(compare(arm("a", 3, 3), arm("b", 0, 0, { errors: 3 }))).toEqual([]);
  });
});

describe("across scenes", () => {
  test("repeats are not pooled: three scenes are three, however many trials they have", () => {
    const [overall] = compare(scenes(3, (scene) => [arm("a", 10, 100, scene), arm("b", 90, 100, scene)]));
    expect(overall).toMatchObject({
      test: "sign-flip",
      p: 0.25,
      verdict: "too-few",
      remarks: [expect.stringContaining("6 scenes")],
    });
  });

  test("nor do a scene's variants count as further scenes", () => {
    const armsOf = (scene) =>
      ["x", "y", "z"].flatMap((variant) => [
        arm("a", 0, 2, { ...scene, variant }),
        arm("b", 2, 2, { ...scene, variant }),
      ]);
    expect(compare(scenes(2, armsOf))[0]).toMatchObject({ scenes: ["s0", "s1"], p: 0.5 });
  });

  test("each scene weighs the same, so unequal counts cannot turn the result round", () => {
    const hard = (scene) => [arm("a", 0, 2, scene), arm("b", 6, 20, scene)];
    const easy = (scene) => [arm("a", 14, 20, scene), arm("b", 2, 2, scene)];
    const [overall] = compare(scenes(16, (scene, index) => (index % 2 ? hard : easy)(scene)));
    expect(overall).toMatchObject({ difference: expect.closeTo(0.3), verdict: "better" });
  });

  test("a few scenes that happen to agree do not show that two agents are alike", () => {
    const [overall] = compare(scenes(8, (scene) => [arm("a", 1, 1, scene), arm("b", 1, 1, scene)]));
    expect(overall.verdict).toBe("too-few");
  });
});

describe("in simulated runs", () => {
  let draws = 0;
  const random = () => createHash("md5").update(`${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const sampled = (gateway, rate, n, more) =>
    arm(gateway, Array.from({ length: n }).filter(() => random() < rate).length, n, more);
  const shareOf = (runs, happens) => Array.from({ length: runs }).filter(happens).length / runs;
  const isClaim = ({ verdict }) => verdict === "better" || verdict === "worse";

  test("equal agents raise an alarm anywhere in the report at most 5 times in 100", () => {
    const report = () =>
      compare(
        scenes(2, (scene, index) => ["a", "b", "c"].map((gateway) => sampled(gateway, 0.4 + index / 5, 25, scene))),
      );
    expect(shareOf(200, () => report().some(isClaim))).toBeLessThanOrEqual(0.05);
  });

  // Each agent has scenes that suit it, and neither is better on the whole. A test on the pooled trials sees a winner.
  const overall = (advantage) => {
    const arms = scenes(10, (scene) => [
      sampled("a", 0.6 * random(), 20, scene),
      sampled("b", 0.6 * random() + advantage, 20, scene),
    ]);
    return answer(questionsOf(arms).slice(0, 1))[0];
  };

  test("across scenes, the false alarms stay within 5 in 100", () => {
    expect(shareOf(1500, () => isClaim(overall(0)))).toBeLessThanOrEqual(0.055);
  });

  test("across scenes, a real advantage is found, and lies in its interval", () => {
    const answers = Array.from({ length: 300 }, () => overall(0.35));
    expect(answers.filter(({ verdict }) => verdict === "better").length / 300).toBeGreaterThan(0.8);
    expect(answers.filter(({ interval: [low, high] }) => low <= 0.35 && high >= 0.35).length / 300).toBeGreaterThan(
      0.93,
    );
  });
});

test.each([
  [[10, 10], [3, 10], "regressed"],
  [[10, 10], [9, 10], "held"],
  [[2, 10], [10, 10], "held"],
  [[1, 1], [1, 1], "held"],
  [[3, 3], [0, 3], "undecided"],
  [[3, 3], [0, 0], "undecided"],
])("a baseline of %j and a run of %j: %s", (before, now, outcome) => {
  expect(compareWithBaseline([arm("a", ...now)], [arm("a", ...before)]).outcome).toBe(outcome);
});

test("with enough scenes, one trial of each decides", () => {
  const run = (failures) => scenes(20, (scene, index) => arm("a", index < failures ? 0 : 1, 1, scene));
  expect([1, 14].map((failures) => compareWithBaseline(run(failures), run(0)).outcome)).toEqual(["held", "regressed"]);
});
