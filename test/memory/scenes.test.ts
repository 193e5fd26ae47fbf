import { execa } from "execa";
import { expect, test } from "vitest";
import { project } from "../lab/support.ts";
import { scratch } from "../support/house.ts";
import { config, fact, question } from "./setup.ts";

const scene = {
  name: "recall",
  task: question,
  checks: [{ text: "5433" }],
  variants: { told: { knowledge: { recall: [fact] } }, untold: {} },
};
const files = { "recall/scene.yaml": scene };

test("a trial recalls its own variant's notes, and nothing of another trial", async () => {
  const { trials } = await project({ ...config, files }).run(
    "recall",
    "--gateway",
    "demo",
    "--repeat",
    "2",
    "--no-sandbox",
  );
  const outcomes = trials.map(({ variant, status }) => `${variant} ${status}`).sort();
  expect(outcomes).toEqual(["told passed", "told passed", "untold failed", "untold failed"]);
}, 120_000);

test("trials that would be one project are refused", async () => {
  const TMPDIR = scratch();
  await execa("git", ["init", TMPDIR]);
  const { stderr } = await project({ ...config, files, env: { TMPDIR } }).start(
    "recall",
    "--gateway",
    "demo",
    "--no-sandbox",
  );
  expect(stderr).toContain("Set TMPDIR to a folder outside it");
}, 120_000);
