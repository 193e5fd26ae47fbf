// The lab's features, described as those of a house are. Its page is the report.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { basePath, scratch } from "@sumeru/test/house";
import { corpus } from "../record/corpus.ts";
import { linear } from "./compare.ts";
import { runCli } from "./interfaces.ts";

const repeats = 50;
const run = (scene, ...more) => ["scene", "run", scene, "--offline", "-g", "a", ...more];
const experiment = (repeat) => run("many", "-g", "b", "-n", `${repeat}`, "-o", "results");

/** A scene of 200 files, and the finished trials of 3 scenes on two gateways. At size 10, 2,000 files and 30 scenes. */
export function openLabWorld(size) {
  const world = { size, project: scratch(), env: { HOME: scratch(), PATH: basePath } };
  const text = corpus(30_270_102 + size);
  const read = (path) => readFileSync(join(world.project, path), "utf8");
  const write = (path, content) => {
    mkdirSync(dirname(join(world.project, path)), { recursive: true });
    writeFileSync(join(world.project, path), typeof content === "string" ? content : JSON.stringify(content));
  };
  write("sumeru.yaml", { gateways: { a: { adapter: "demo" }, b: { adapter: "demo" } } });
  write("large/scene.yaml", { name: "large", task: "/say 好的", checks: [{ run: "test -f done" }] });
  write("large/solution/done", "");
  for (let file = 0; file < 200 * size; file++) write(`large/workspace/${file % 40}/文件${file}.ts`, text.code(60));
  for (let at = 0; at < 3 * size; at++) {
    const steps = Array.from({ length: 15 }, () => `/say ${text.prose(2, at % 2)}\n/tool ${text.prose(8, at % 2)}`);
    write(`many/${at}/scene.yaml`, { name: `场景${at}`, task: steps.join("\n"), checks: [{ tool: "echo" }] });
  }

  // Each arm runs once. Its other trials are copies, of which some are marked as failed.
  runCli(world, experiment(1), "PASSED");
  for (const { folder, ...result } of JSON.parse(read("results/results.json")).trials) {
    for (let repeat = 2; repeat <= repeats; repeat++) {
      const place = join("results", dirname(folder), `${repeat}`);
      write(`${place}/steps.json`, read(`results/${folder}/steps.json`));
      write(`${place}/result.json`, { ...result, repeat, status: text.random() < 0.6 ? "passed" : "failed" });
    }
  }
  runCli(world, experiment(repeats), "paired");
  write("baseline.json", read("results/results.json"));
  return world;
}

export const sceneFeatures = [
  { name: "scene list", grows: linear, cli: () => [["scene", "list", "many", "large"], "场景2"] },
  {
    name: "scene check of a large workspace",
    grows: linear,
    cli: () => [["scene", "check", "large"], "solution passes"],
  },
  { name: "a trial in a large workspace", grows: linear, cli: () => [run("large", "-o", scratch()), "0 of 1"] },
  {
    name: "a run of 5 trials",
    grows: linear,
    cli: ({ size }) => [run("many/0", "-n", `${5 * size}`, "-o", scratch()), `${5 * size} of ${5 * size}`],
  },
  {
    name: `report of ${3 * 2 * repeats} trials, with a baseline`,
    grows: linear,
    cli: () => [[...experiment(repeats), "--baseline", "baseline.json"], "No regression"],
    console: ({ project }) => [pathToFileURL(join(project, "results/report.html")).href, ".parting"],
  },
];
