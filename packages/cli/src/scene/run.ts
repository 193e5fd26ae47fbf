import { join } from "node:path";
import {
  type Ablation,
  ablate,
  type Endpoint,
  type Experiment,
  endpointOf,
  type Outcome,
  OutFolder,
  openLab,
  planTrials,
  type Results,
  readBaseline,
  resultsOf,
  runExperiment,
} from "@sumeru/lab";
import { wording, writeReports } from "@sumeru/lab/report";
import { expandHome, type HouseConfig, loadConfig, YamlFile } from "@sumeru/server";
import { adapters } from "../adapters.ts";
import { configFile } from "../config-file.ts";
import { CommandError } from "../exit-codes.ts";
import { counted, localTime } from "../terminal/format.ts";
import { note, stderr, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { version } from "../version.ts";
import { findScenes } from "./find.ts";
import { printResults } from "./print-results.ts";
import { interruption, type SandboxOptions, stageOptions } from "./surroundings.ts";

interface RunOptions extends SandboxOptions {
  config?: string;
  gateway?: string[];
  repeat: number;
  ablate?: Ablation;
  out?: string;
  parallel?: number;
  fleet?: boolean;
  maxTokens?: number;
  maxCost?: number;
  baseline?: string;
  offline?: boolean;
  reach?: string[];
  json?: boolean;
}

export default async function run(paths: string[], options: RunOptions): Promise<void> {
  const found = findScenes(paths);
  const scenes = options.ablate ? ablate(found, options.ablate) : found;
  const config = await loadConfig(YamlFile.read(configFile(options.config)), adapters, process.env);
  const gateways = chooseGateways(config, options.gateway);
  const trials = planTrials(scenes, gateways, options.repeat);
  const baseline = options.baseline ? readBaseline(expandHome(options.baseline), trials) : null;
  const folder = expandHome(options.out ?? join("scene-results", localTime(Date.now()).replaceAll(/[ :]/g, "-")));

  const signal = interruption();
  const network = { internet: !options.offline, reach: options.reach?.map(reachable) ?? [] };
  const wanted = { ...network, config, gateways, scenes, version, signal };
  const lab = await withProgress("Preparing", async () =>
    options.fleet
      ? (await import("./fleet.ts")).openFleetLab(wanted)
      : {
          ...(await openLab({ ...stageOptions(options, scenes, folder), ...wanted })),
          parallel: 4,
        },
  );
  let out: OutFolder | undefined;
  try {
    out = new OutFolder(folder);
    const { parallel = lab.parallel, maxTokens, maxCost } = options;
    const outcome = await follow({
      trials,
      execute: lab.run,
      agents: lab.agents,
      out,
      parallel,
      maxTokens,
      maxCost,
      signal,
    });
    const results = resultsOf({ scenes, gateways, planned: trials.length, baseline }, outcome);
    writeReports(results, out);
    if (options.json) stdout.json(results);
    else printResults(results);
    note(`\nReport: ${join(folder, "report.html")}`);
    conclude(results, folder, signal);
  } finally {
    out?.release();
    await lab.close();
  }
}

function chooseGateways(config: HouseConfig, named: string[] | undefined): string[] {
  const all = config.gateways.map(({ name }) => name);
  if (named || all.length === 1) return [...new Set(named ?? all)];
  throw new CommandError(`Name each agent to try with --gateway. Choose from: ${all.join(", ")}.`, "usage");
}

function reachable(text: string): Endpoint {
  const endpoint = endpointOf(text);
  if (endpoint) return endpoint;
  throw new CommandError(`--reach takes HOST:PORT or a URL, such as localhost:11434, and not "${text}".`, "usage");
}

/** Runs it with a progress bar, and a line for each trial. */
function follow(experiment: Experiment): Promise<Outcome> {
  const total = experiment.trials.length;
  const { dim, green, red, yellow } = stderr.style;
  const paints = { passed: green, failed: red, observed: dim, error: yellow };
  return withProgress(
    "trials",
    (progress) =>
      runExperiment({
        ...experiment,
        onStart(done) {
          progress.done = done;
          note(
            done > 0
              ? `${done} of ${counted(total, "trial")} are done, from an earlier run.`
              : `Running ${counted(total, "trial")}.`,
          );
        },
        onResult(result) {
          const { status, scene, repeat, reason } = result;
          progress.done++;
          const name = `${scene} · ${wording.armLabel(result)} #${repeat}`;
          stderr.line(
            `${paints[status](status.padEnd(8))} ${name}  ${dim(oneLine(reason ?? "").slice(0, status === "error" ? 600 : 100))}`.trimEnd(),
          );
        },
      }),
    { total },
  );
}

/** A failed task is a result. The command fails only if the results are not whole, or not as good as the baseline. */
function conclude(results: Results, folder: string, signal: AbortSignal): void {
  const faults = wording.shortfalls(results);
  if (faults.length > 0) faults.push(`To go on, run the same command with --out ${folder}`);
  const { outcome = "held" } = results.baseline ?? {};
  if (outcome !== "held") faults.push(wording.baselineWords[outcome]);
  if (faults.length > 0) throw new CommandError(faults.join("\n"), signal.aborted ? "cancelled" : "failed");
}
