import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { scratch, startHouse } from "@sumeru/test/house";
import { kill, processesIn } from "./processes.ts";
import { fault } from "./report.ts";

const folders = [];

/** Ends the agents of a server that was left dead, as when the soak is interrupted. */
export function killStrays() {
  for (const { pid } of folders.splice(0).flatMap(processesIn)) kill(pid);
}

/** One data directory and one port, served by one process after another. Each start and end is checked. */
export class Server {
  readonly #home = scratch();
  /** Every session works in a folder below this one. */
  readonly folder = join(this.#home, "work");
  house;

  /** `seenAt` is where this process finds the data directory, if the wrapper gives the server other mounts. */
  constructor(gateways, { wrapper = [], env, dataDir = join(scratch(), "data"), seenAt = dataDir } = {}) {
    this.dataDir = seenAt;
    mkdirSync(this.folder);
    folders.push(this.folder);
    this.config = { gateways };
    this.options = { dataDir, wrapper, home: this.#home, env: { SUMERU_LOG: "error", ...env } };
  }

  async start() {
    const left = processesIn(this.folder);
    this.house = await startHouse(this.config, this.options);
    this.url = this.house.url;
    this.options.port = new URL(this.url).port;
    const stayed = processesIn(this.folder).filter(({ name }) => left.some((earlier) => earlier.name === name));
    this.#blame("a process outlived the next start", stayed);
  }

  /** Starts it and kills it after this time, however far it has come. */
  async startAndKill(ms) {
    const wrapper = [...this.options.wrapper, "timeout", "--foreground", "--signal=KILL", `${ms / 1000}`];
    try {
      // Signal 0 does nothing, so this only waits for the end.
      await (await startHouse(this.config, { ...this.options, wrapper })).stop(0);
    } catch (error) {
      if (error.exitCode !== 137) throw error;
    }
  }

  async stop(signal = "SIGTERM") {
    const exitCode = await this.house.stop(signal);
    if (exitCode !== (signal === "SIGKILL" ? undefined : 0)) fault(`a wrong exit code after ${signal}`, exitCode);
    if (this.house.log()) fault("the server logged an error", this.house.log().slice(0, 2000));
    if (signal !== "SIGKILL") this.#blame("a process outlived a clean stop", processesIn(this.folder));
  }

  async verify() {
    const { value } = await this.house.call("POST", "/verify");
    if (!value.ok) fault("verify failed", value);
    return value;
  }

  #blame(kind, processes) {
    if (processes.length) fault(kind, processes);
    for (const { pid } of processes) kill(pid);
  }
}
