import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { setFlagsFromString } from "node:v8";
import type { HouseNode } from "@sumeru/fleet";
import { routesAlone } from "@sumeru/fleet/alone";
import {
  consoleRoutes,
  createLogger,
  type House,
  loadConfig,
  type Route,
  type RunningHouse,
  serve,
  YamlFile,
} from "@sumeru/server";
import { adapters } from "../adapters.ts";
import { configFile, dataDirectory } from "../config-file.ts";
import { returnMemoryWhenQuiet } from "../return-memory.ts";
import { version } from "../version.ts";

/** A stop that takes longer is stuck. The next start ends whatever it leaves. */
const stopLimitMs = 15_000;

export interface StartOptions {
  config?: string;
  port: number;
  host: string;
  dataDir?: string;
}

export default async function start(options: StartOptions): Promise<void> {
  // The young heap is too small to repay the threads that would help to collect it.
  setFlagsFromString("--no-parallel-scavenge");
  const file = configFile(options.config);
  const config = await loadConfig(YamlFile.read(file), adapters, process.env);
  const logger = createLogger(process.env.SUMERU_LOG || undefined);
  const dataDir = dataDirectory(options.dataDir);
  // One adapter's stray promise must not end every other session.
  process.on("unhandledRejection", (error) => logger.error({ err: error }, "unhandled rejection"));
  // The ACP SDK, Node's warnings and users' adapters print through these, and stderr is for JSON lines alone.
  console.warn = console.error = (...parts: unknown[]) => logger.warn(format(...parts));
  let node: HouseNode | undefined;
  const routes = async (house: House): Promise<Route[]> => {
    if (config.fleet) node = new (await import("@sumeru/fleet")).HouseNode(house, config.fleet, dataDir);
    return [...consoleRoutes(fileURLToPath(new URL("ui", import.meta.url))), ...(node?.routes ?? routesAlone(house))];
  };
  const running = await serve({ host: options.host, port: options.port, version, config, logger, dataDir, routes });
  const stop = async (): Promise<void> => {
    await node?.leave();
    // Other nodes' callers get their runs' closing events first.
    await running.stop();
    await node?.close();
  };
  const fault = await node?.join().catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  returnMemoryWhenQuiet();
  stopOnSignal({ ...running, stop });
  logger.info({ url: running.url, config: file, dataDir, version }, "started");
  const joined = fault ? `is not in the fleet yet, and keeps trying. ${fault}` : "is in the fleet.";
  console.log([await welcome(running), ...(node ? [`Node ${node.name} ${joined}`] : [])].join("\n"));
}

function stopOnSignal({ house, stop }: RunningHouse): void {
  let stopping = false;
  // A second signal is ignored, because npm passes on the Ctrl-C that the terminal has already sent.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, async () => {
      if (stopping) return;
      stopping = true;
      house.logger.info({ signal }, "stopping");
      setTimeout(() => process.exit(1), stopLimitMs);
      await stop();
      process.exit(0);
    });
  }
}

async function welcome({ url, house }: RunningHouse): Promise<string> {
  const gateways = await Promise.all(house.gateways.all.map((gateway) => house.gateways.describe(gateway)));
  const lines = gateways.map(({ name, status, reason }) => `  ${name}: ${status}${reason ? `. ${reason}` : ""}`);
  const ready = gateways.filter(({ status }) => status === "ready");
  const example = ready.find(({ adapter }) => adapter === "demo") ?? ready[0];
  if (example) {
    const curl = house.config.auth.token ? 'curl -sN -H "Authorization: Bearer $SUMERU_TOKEN"' : "curl -sN";
    const open = `${curl} -X POST ${url}/gateways/${encodeURIComponent(example.name)}/sessions | grep -o 'ses_[0-9A-Z]*'`;
    lines.push("Try:", `  ${curl} -d '{"content":"Hello"}' ${url}/sessions/$(${open})/messages`);
  }
  return [`Listening on ${url}`, ...lines, `Console: ${url}/ui/`].join("\n");
}
