import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { SetupError } from "@sumeru/core";
import { z } from "zod";
import { hashOf } from "../scene/tree.ts";
import { type AgentIdentity, type TrialResult, trialResultSchema } from "../trial/result.ts";
import { isAlive } from "../trial/scratch.ts";
import type { Trial, TrialOutput } from "../trial/trial.ts";

const resultFile = "result.json";
const unkeptFile = "unkept.json";
const ownerOnly = { mode: 0o600 };

const spendingSchema = z.object({ tokens: z.number(), costUsd: z.number() });
export type Spending = z.infer<typeof spendingSchema>;

type TrialName = Pick<TrialResult, "scene" | "variant" | "gateway" | "repeat">;

/** Where a trial's files are, within the results' folder. */
export function placeOfTrial({ scene, variant, gateway, repeat }: TrialName): string {
  const fit = (name: string): string =>
    Buffer.byteLength(name) > 200 ? [...name].slice(0, 40).join("") + hashOf(name).slice(0, 8) : name;
  return join("trials", fit(scene), fit(variant), fit(gateway), `${repeat}`);
}

/** The folder of one experiment's results. It is all the state there is, so a run can stop at any moment and go on. */
export class OutFolder {
  readonly path: string;
  readonly #lock: string;

  constructor(path: string) {
    if (existsSync(path) && !existsSync(join(path, "trials"))) {
      const clash = readdirSync(path).find((name) => /^(results\.json|junit\.xml|report\.html)$/.test(name));
      if (clash)
        throw new SetupError(`${path} has a ${clash} that is not from an earlier run here. Give another --out.`);
    }
    mkdirSync(join(path, "trials"), { recursive: true, mode: 0o700 });
    this.path = realpathSync(path);
    this.#lock = join(this.path, "running.pid");
    const owner = existsSync(this.#lock) && Number(readFileSync(this.#lock, "utf8"));
    if (owner && owner !== process.pid && isAlive(owner)) {
      throw new SetupError(`Process ${owner} is running trials into ${path}. If it is not, remove ${this.#lock}.`);
    }
    rmSync(this.#lock, { force: true });
    writeFileSync(this.#lock, `${process.pid}`, { flag: "wx" });
  }

  /** What an earlier run left of this trial. It throws if that was of another scene or agent, since the two must not mix. */
  find({ scene, variant, gateway, repeat }: Trial, agent: AgentIdentity | undefined): TrialResult | undefined {
    const text = this.read({ scene: scene.name, variant: variant.name, gateway, repeat }, resultFile);
    let result: TrialResult;
    try {
      result = trialResultSchema.parse(JSON.parse(text));
    } catch {
      // It never ran, or the machine went down as it was saved.
      return undefined;
    }
    if (result.status === "error") return result;
    const changed =
      (result.sceneHash !== scene.hash && `Scene "${scene.name}"`) ||
      (agent && result.agent.hash !== agent.hash && `The agent or the settings of gateway "${gateway}"`);
    if (!changed) return result;
    const wayOut = "Give another --out, and compare the two with --baseline.";
    throw new SetupError(`${changed} changed since the trials in ${this.path} ran. ${wayOut}`);
  }

  /** Empty if the trial has no such file. */
  read(trial: TrialName, name: string): string {
    const file = join(this.path, placeOfTrial(trial), name);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  /** The result goes last, so that a trial which has one has all its files. */
  save({ result, files }: TrialOutput): void {
    const place = placeOfTrial(result);
    rmSync(join(this.path, place), { recursive: true, force: true });
    mkdirSync(join(this.path, place), { recursive: true });
    for (const [name, content] of Object.entries(files))
      writeFileSync(join(this.path, place, name), content, ownerOnly);
    this.write(join(place, resultFile), `${JSON.stringify(result, null, 2)}\n`);
  }

  /** What was spent by trials that have no result here: those that were cancelled, or ran again. */
  get unkept(): Spending {
    try {
      return spendingSchema.parse(JSON.parse(readFileSync(join(this.path, unkeptFile), "utf8")));
    } catch {
      return { tokens: 0, costUsd: 0 };
    }
  }

  addUnkept(tokens: number, costUsd = 0): void {
    if (tokens === 0 && costUsd === 0) return;
    const before = this.unkept;
    this.write(unkeptFile, JSON.stringify({ tokens: before.tokens + tokens, costUsd: before.costUsd + costUsd }));
  }

  /** Whole or not at all. */
  write(name: string, text: string): void {
    const file = join(this.path, name);
    writeFileSync(`${file}.part`, text, ownerOnly);
    renameSync(`${file}.part`, file);
  }

  release(): void {
    rmSync(this.#lock, { force: true });
  }
}
