// Runs `sumeru scene` as a user would: in a folder of its own, with a scratch HOME and none of this environment.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execa, execaSync } from "execa";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { startFakeModel } from "../support/fake-model.ts";
import { basePath, scratch, sumeru } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";

export const hasSandbox = systemProgram("bwrap") !== null;

/** Writes files by their relative paths. An object is written as YAML. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content.constructor === Object ? stringify(content) : content);
  }
  return root;
}

/** `home` is both the user's HOME and the current folder. */
export function project({
  gateways = { demo: { adapter: "demo" } },
  files = {},
  env = {},
  home = scratch(),
  user,
} = {}) {
  writeFiles(home, { "sumeru.yaml": { gateways }, ...files });
  if (user) execaSync("chown", ["-R", `${user.uid}`, home]);
  const options = { cwd: home, env: { HOME: home, PATH: basePath, ...env }, extendEnv: false, reject: false, ...user };
  const scene = (...args) => execa(process.execPath, [sumeru, "scene", ...args], options);
  const read = (...path) => readFileSync(join(home, ...path), "utf8");
  /** Offline, so that no agent reaches for more than the test's own model. */
  const start = (...args) =>
    scene("run", "--out", "out", ...(hasSandbox && !args.includes("--no-sandbox") ? ["--offline"] : []), ...args);
  return {
    home,
    scene,
    read,
    start,
    /** With the `results`, and each trial's `steps` and `diff`. It throws if there are none. */
    async run(...args) {
      const ended = await start("--json", ...args);
      if (!ended.stdout) throw new Error(ended.stderr);
      const results = JSON.parse(ended.stdout);
      const out = args.includes("--out") ? args[args.indexOf("--out") + 1] : "out";
      const trials = results.trials.map((trial) => ({
        ...trial,
        steps: JSON.parse(read(out, trial.folder, "steps.json")),
        diff: read(out, trial.folder, "workspace.diff"),
      }));
      return { ...ended, results, trials };
    },
  };
}

/** The text of every file below a folder, with bundles unpacked. */
export function everythingIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile())
    .map((path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString())
    .join("\n");
}

/** It is closed when the test ends. */
export async function fakeModel(respond) {
  const model = await startFakeModel({ respond });
  onTestFinished(() => model.close());
  return model;
}

export const outputsOf = ({ steps }) => steps.filter(({ kind }) => kind === "call").map(({ output }) => output);
