import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { installOnce, missing } from "../support/programs.ts";
import { exportOf } from "./transfer.ts";

// ATIF's schema is Harbor's own models. They need only pydantic, so the rest of Harbor's needs are left out.
const venv = await installOnce("harbor-0.26.0-models", async (folder) => {
  await execa("python3", ["-m", "venv", folder]);
  const install = (...args) => execa(join(folder, "bin", "pip"), ["install", "--quiet", ...args]);
  await install("pydantic>=2.9,<3");
  await install("--no-deps", "--no-compile", "--ignore-requires-python", "harbor==0.26.0");
}).catch((error) => missing("harbor from PyPI", error));

const check =
  "import sys; from harbor.models.trajectories import Trajectory; Trajectory.model_validate_json(sys.stdin.buffer.read())";
const validate = (input) => execa(join(venv, "bin", "python"), ["-c", check], { input });

test.skipIf(!venv)("Harbor's models accept an ATIF export, of a fork too", async () => {
  const house = await startHouse();
  const session = await house.open("demo", { config: { model: "small" } });
  await house.send(session, "/think 想一想\n/tool twelve files\n/broken no such file\n/say done");
  const atif = await exportOf(house, session, "atif");
  await validate(atif);
  await expect(validate(String(atif).replace('"step_id":2', '"step_id":7'))).rejects.toThrow(/step_id/);
  expect(JSON.parse(atif)).toMatchObject({
    agent: { name: "demo", model_name: "small" },
    steps: [
      { source: "user" },
      {
        reasoning_content: "想一想",
        tool_calls: [{ function_name: "echo" }],
        observation: { results: [{ content: "twelve files" }] },
      },
      { observation: { results: [{ extra: { is_error: true } }] } },
      { source: "agent", message: "done" },
    ],
  });

  const fork = `/sessions/${(await house.call("POST", `${session}/fork`, { atTurn: 1 })).value.id}`;
  await house.send(fork, "/say on");
  const forked = await exportOf(house, fork, "atif");
  await validate(forked);
  expect(JSON.parse(forked).steps.map((step) => step.is_copied_context)).toEqual([true, true, undefined, undefined]);
});

test("a session without turns has no ATIF, which needs a step", async () => {
  const house = await startHouse();
  await expect(exportOf(house, await house.open(), "atif")).rejects.toThrow(/invalid_request.*no turns/);
});
