// What the lab adds to a trial, and 200 trials against Inspect AI.
//
// Against Inspect, each side is one whole command with its default concurrency: 200 times, seed a fresh folder with a
// file, take one answer from an agent without a model (`demo`, or Inspect's mock), run one shell check, look for a word
// in the answer, and keep the log. The lab runs its check in bubblewrap and also writes bundles, diffs and its report;
// Inspect's local sandbox is a plain folder. They take turns after one warm-up, and the figures are medians.
//
// What the lab adds is the time from one trial's start to the next one's, run one at a time. With the real Claude Code
// on an instant fake model, the time that Claude Code takes by itself, from its start in a fresh HOME to its result, is
// taken off. The two take turns in batches.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { claudeEnv, claudeGateway, claudeProgram } from "@sumeru/test/claude-code";
import { startFakeModel } from "@sumeru/test/fake-model";
import { basePath, scratch, sumeru } from "@sumeru/test/house";
import { installOnce } from "@sumeru/test/programs";
import { execa } from "execa";
import { median, report, timed } from "../report.ts";

const trials = 200;
const rounds = 3;
const batch = 8;
const inspectTask = fileURLToPath(new URL("../lab/inspect_task.py", import.meta.url));

const cleanly = (env) => ({ cwd: scratch(), env: { HOME: scratch(), PATH: basePath, ...env }, extendEnv: false });

/** Gives a function that runs the scene, and checks that every trial passed in the sandbox. */
function sceneOn(gateway, { task = "/say Done.", answer = "Done", files = 0 } = {}) {
  const options = cleanly();
  const write = (path, text) => {
    mkdirSync(dirname(join(options.cwd, path)), { recursive: true });
    writeFileSync(join(options.cwd, path), text);
  };
  write("sumeru.yaml", JSON.stringify({ gateways: { agent: gateway } }));
  write("s/scene.yaml", JSON.stringify({ name: "s", task, checks: [{ run: "test -f seed.txt" }, { text: answer }] }));
  write("s/workspace/seed.txt", "A seed.\n");
  for (let file = 0; file < files; file++)
    write(`s/workspace/${file % 30}/${file}.js`, `// Line ${file}\n`.repeat(300));
  return async (repeat, ...more) => {
    const args = ["scene", "run", "s", "--repeat", `${repeat}`, "--offline", "--json", "--out", scratch(), ...more];
    const results = JSON.parse((await execa(process.execPath, [sumeru, ...args], options)).stdout).trials;
    if (results.filter(({ status, sandboxed }) => status === "passed" && sandboxed).length !== repeat) {
      throw new Error(`Not every trial passed in the sandbox: ${JSON.stringify(results[0])}`);
    }
    return results;
  };
}

async function trialTimes(run) {
  const starts = (await run(batch + 1, "--parallel", "1")).map(({ startedAt }) => Date.parse(startedAt));
  return starts.slice(1).map((start, index) => start - starts[index]);
}

async function installInspect() {
  // Inspect allows later versions of the second, and fails to import with them.
  const requirements = ["inspect-ai==0.3.285", "agent-client-protocol==0.12.1"];
  const folder = await installOnce(requirements.join(" "), async (venv) => {
    await execa("python3", ["-m", "venv", venv]);
    await execa(join(venv, "bin", "pip"), ["install", "--quiet", ...requirements]);
  });
  return join(folder, "bin", "python");
}

async function againstInspect() {
  const python = await installInspect();
  const run = sceneOn({ adapter: "demo" });
  const sides = {
    lab: run,
    async inspect(samples) {
      const { stdout } = await execa(python, [inspectTask, `${samples}`, scratch()], cleanly());
      if (Number(stdout) !== samples) throw new Error(`Inspect passed ${stdout} of ${samples}`);
    },
  };
  const times = { lab: [], inspect: [] };
  for (const side of Object.values(sides)) await side(1);
  for (let round = 0; round < rounds; round++) {
    for (const [name, side] of Object.entries(sides)) times[name].push(await timed(() => side(trials)));
  }
  report(`${trials} demo trials`, median(times.lab) / 1000, "s");
  report("The same in Inspect AI", median(times.inspect) / 1000, "s");
  report("Inspect AI's time over the lab's", median(times.inspect) / median(times.lab), "×", { atLeast: 2 });
  report("A demo trial, all of it the lab's", median(await trialTimes(run)), "ms", { atMost: 200 });
  const large = sceneOn({ adapter: "demo" }, { files: 1000 });
  report("The same with 1,000 files (4 MB) to seed and compare", median(await trialTimes(large)), "ms");
}

async function claudeAlone(model) {
  const flags = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"];
  const [program, options] = [await claudeProgram(), { ...cleanly(claudeEnv(model)), reject: false }];
  const start = performance.now();
  const child = execa(program, [...flags, "--include-partial-messages"], options);
  child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content: "Hello" } })}\n`);
  let ms;
  for await (const line of child) {
    if (JSON.parse(line).type !== "result") continue;
    ms = performance.now() - start;
    child.stdin.end();
  }
  if (!ms) throw new Error(`Claude Code gave no result: ${(await child).stderr}`);
  return ms;
}

export default async function lab() {
  await againstInspect();

  const model = await startFakeModel({ keepRequests: false });
  const run = sceneOn(await claudeGateway(model), { task: "Hello", answer: "fake model" });
  const [alone, inLab] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (let index = 0; index < batch; index++) alone.push(await claudeAlone(model));
    inLab.push(...(await trialTimes(run)));
  }
  model.close();
  report("Claude Code by itself, from its start to its result", median(alone), "ms");
  report("What the lab adds to that: sandbox, record, check, files", median(inLab) - median(alone), "ms", {
    atMost: 200,
  });
}
