import { EventEmitter } from "node:events";
import { realpathSync } from "node:fs";
import { endLeftovers } from "@sumeru/adapter-kit";
import { Memories } from "@sumeru/memory";
import { openStore, type Store } from "@sumeru/store";
import type { Logger } from "pino";
import type { HouseConfig } from "./config/load.ts";
import { Gateway, type GatewaySurroundings, ledgerOf } from "./gateway/gateway.ts";
import { Gateways } from "./gateway/gateways.ts";
import { Secrets } from "./secrets.ts";
import { LiveSessions } from "./session/live-sessions.ts";
import { Messages } from "./session/messages.ts";
import type { RunEnd } from "./session/run-line.ts";
import { Sessions } from "./session/sessions.ts";

export interface HouseOptions extends Pick<GatewaySurroundings, "dataDir" | "logger" | "adjustLaunch"> {
  config: HouseConfig;
  version: string;
  /** Its record goes when it stops, so that need not outlast a power cut, or be ready for a search. */
  throwaway?: boolean;
}

/** Everything that Sumeru does, without HTTP. */
export interface House {
  config: HouseConfig;
  version: string;
  logger: Logger;
  store: Store;
  gateways: Gateways;
  sessions: Sessions;
  messages: Messages;
  memories: Memories;
  activity: EventEmitter<{ "run-end": [RunEnd] }>;
  /** The house as if it had only these gateways and their sessions. Its upkeep and memory are not narrowed. */
  only(gateways: string[]): House;
  /** Closes the runs that the last server left open, and starts the messages that it left queued. */
  recover(): Promise<void>;
  /** Gives each run its closing event and ends every agent. The store stays open for the readers. */
  stop(): Promise<void>;
}

export async function openHouse({ config, version, logger, throwaway, ...options }: HouseOptions): Promise<House> {
  const store = await openStore(options.dataDir, { throwaway });
  const dataDir = realpathSync(options.dataDir);
  const leftovers = await endLeftovers(ledgerOf(dataDir));
  if (leftovers > 0) logger.warn({ leftovers }, "ended what the last server left running");

  const surroundings = { ...options, dataDir, logger, workspaceRoot: config.workspaceRoot };
  const gateways = new Gateways(
    config.gateways.map((definition) => new Gateway(definition, surroundings)),
    store,
  );
  const activity: House["activity"] = new EventEmitter();
  activity.on("run-end", (end) => logRunEnd(logger, end));
  const secrets = new Secrets(config.secrets);
  const remembering = gateways.all.filter(({ settings }) => settings.memory).map(({ name }) => name);
  const memories = new Memories({
    store,
    secrets,
    logger,
    settings: config.memory,
    gateways: remembering,
    dataDir,
    ledger: ledgerOf(dataDir),
  });
  activity.on("run-end", ({ sessionId, gateway }) => remembering.includes(gateway) && memories.runEnded(sessionId));
  const live = new LiveSessions(gateways, {
    store,
    secrets,
    memories,
    onRunEnd: (end) => activity.emit("run-end", end),
  });
  const house: House = {
    config,
    version,
    logger,
    store,
    gateways,
    sessions: new Sessions(store, gateways, live),
    messages: new Messages(store, gateways, live, secrets),
    memories,
    activity,
    only(names) {
      const shared = { ...store, ...store.only(names) };
      const some = new Gateways(
        gateways.all.filter(({ name }) => names.includes(name)),
        shared,
      );
      return {
        ...house,
        config: { ...config, gateways: some.all.map(({ definition }) => definition) },
        store: shared,
        gateways: some,
        sessions: new Sessions(shared, some, live),
      };
    },
    async recover() {
      await live.recover();
      memories.start();
    },
    async stop() {
      await Promise.all([live.stop(), ...gateways.all.map((gateway) => gateway.spare.close())]);
      await memories.stop();
    },
  };
  return house;
}

/** An error's message can quote what the agent or the user wrote, so only its code is logged. */
function logRunEnd(logger: Logger, { sessionId, gateway, durationMs, closing }: RunEnd): void {
  const error = closing.event === "error" ? closing.value.error : undefined;
  logger.info({ sessionId, gateway, durationMs, runId: closing.runId, outcome: closing.event, error }, "run ended");
}
