import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Adapter, type CreateSessionRequest, type Launch, messageOf, SumeruError } from "@sumeru/core";
import type { Logger } from "pino";
import { ulid } from "ulid";
import type { GatewayConfig } from "../config/load.ts";
import type { GatewaySettings } from "../config/schema.ts";
import { checkFolder, localPath } from "./folder.ts";
import { Pool } from "./pool.ts";
import { Spare } from "./spare.ts";

/** All that a session chooses for itself. */
export interface Place {
  cwd: string;
  model?: string;
}

export interface GatewaySurroundings {
  dataDir: string;
  workspaceRoot: string | undefined;
  logger: Logger;
  /** Changes how each agent is launched. The lab gives a trial its HOME, PATH and sandbox this way. */
  adjustLaunch?: (launch: Launch, gateway: GatewayConfig) => Launch;
}

export const ledgerOf = (dataDir: string): string => join(dataDir, "processes");

/** One configured agent: where its sessions work, and the bound on its processes. */
export class Gateway {
  readonly name: string;
  readonly adapter: Adapter;
  readonly settings: GatewaySettings;
  readonly logger: Logger;
  readonly pool: Pool;
  readonly spare = new Spare(this);
  /** The sessions that have a run open. */
  readonly working = new Set<string>();
  readonly #privateFolders: string;
  #nextPrivateFolder: string | null = null;

  constructor(
    readonly definition: GatewayConfig,
    private readonly house: GatewaySurroundings,
  ) {
    this.name = definition.name;
    this.adapter = definition.adapter;
    this.settings = definition.settings;
    this.logger = house.logger;
    this.pool = new Pool(
      this.settings.maxProcesses ?? (this.adapter.inProcess ? 1024 : 16),
      this.settings.idleTimeoutMs,
    );
    this.#privateFolders = join(house.dataDir, "work");
  }

  /** Why it cannot take a session now, or null. */
  async unavailable(): Promise<string | null> {
    const launch = this.#plainLaunch(this.settings.cwd ?? this.house.workspaceRoot ?? this.house.dataDir);
    try {
      return (await this.adapter.unavailable?.(this.definition.config, launch)) ?? null;
    } catch (error) {
      return messageOf(error);
    }
  }

  async assertAvailable(): Promise<void> {
    const reason = await this.unavailable();
    if (reason) throw new SumeruError("adapter_unavailable", `Gateway "${this.name}" is unavailable. ${reason}`);
  }

  /** Refuses more work when every process is busy and the line for them is full. */
  admit(sessionId: string): void {
    const { maxWaiting } = this.settings;
    if (this.working.has(sessionId) || this.working.size < this.pool.size + maxWaiting) return;
    const load = `${this.pool.size} sessions at work and ${maxWaiting} waiting`;
    throw new SumeruError("overloaded", `Gateway "${this.name}" has ${load}. Try again later, or raise maxProcesses.`);
  }

  /** The folder and model for a session that asks for these. A fork's folder is by default its source's. */
  place({ cwd, model }: NonNullable<CreateSessionRequest["config"]>, inherited?: string): Place {
    const { configSchema } = this.adapter;
    if (model && configSchema && !("model" in configSchema.shape)) {
      throw new SumeruError("invalid_request", `config.model: gateway "${this.name}" cannot choose a model.`);
    }
    const { workspaceRoot } = this.house;
    const folder = cwd
      ? localPath(cwd, this.settings.pathMap, workspaceRoot)
      : (inherited ?? this.settings.cwd ?? workspaceRoot);
    const place = { cwd: checkFolder(folder ?? this.#comingPrivateFolder(), workspaceRoot), ...(model && { model }) };
    if (!folder) this.#nextPrivateFolder = null;
    return place;
  }

  /** Starts a spare for a session like this one. After a private folder, that means the next private folder. */
  expectAnother(place: Place): void {
    const isPrivate = dirname(place.cwd) === this.#privateFolders;
    this.spare.prepare(() => (isPrivate ? { ...place, cwd: this.#comingPrivateFolder() } : place));
  }

  configFor({ model }: Place): Record<string, unknown> {
    return { ...this.definition.config, ...(model && { model }) };
  }

  /** The folder is checked again, since it may have gone or become a link since the session was opened. */
  launch(cwd: string): Launch {
    const launch = this.#plainLaunch(checkFolder(cwd, this.house.workspaceRoot));
    return this.house.adjustLaunch?.(launch, this.definition) ?? launch;
  }

  #plainLaunch(cwd: string): Launch {
    // By SUMERU_GATEWAY, an agent's own memory plugin knows that the house records this conversation.
    const env = { ...this.definition.env, PWD: cwd, SUMERU_GATEWAY: this.name };
    return { cwd, env, wrapper: [], ledger: ledgerOf(this.house.dataDir) };
  }

  #comingPrivateFolder(): string {
    this.#nextPrivateFolder ??= join(this.#privateFolders, ulid());
    try {
      mkdirSync(this.#nextPrivateFolder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw new SumeruError("record_error", `Cannot make the session's folder: ${messageOf(error)}`);
    }
    return this.#nextPrivateFolder;
  }
}
