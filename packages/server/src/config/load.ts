import { type Adapter, type Capabilities, messageOf } from "@sumeru/core";
import type { MemorySettings } from "@sumeru/memory";
import type { z } from "zod";
import { checkFolder } from "../gateway/folder.ts";
import { checkFleet, checkShared, type FleetConfig } from "./fleet.ts";
import { type AdapterTable, loadAdapter } from "./load-adapter.ts";
import {
  type Auth,
  configFileSchema,
  type GatewaySettings,
  type gatewaySchema,
  gatewaySettingsSchema,
} from "./schema.ts";
import {
  type Environment,
  inheritedEnvironment,
  secretsIn,
  substituteVariables,
  variablesNamedIn,
  withoutValues,
} from "./variables.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

export interface HouseConfig {
  name: string;
  workspaceRoot: string | undefined;
  auth: Auth;
  memory: MemorySettings;
  fleet?: FleetConfig;
  gateways: GatewayConfig[];
  /** Pairs of name and value. */
  secrets: [string, string][];
}

export interface GatewayConfig {
  name: string;
  adapterName: string;
  adapter: Adapter;
  capabilities: Capabilities;
  settings: GatewaySettings;
  /** The keys of `config` that are the adapter's own. */
  config: Record<string, unknown>;
  /** The agent's whole environment. */
  env: Record<string, string>;
}

export async function loadConfig(file: YamlFile, adapters: AdapterTable, env: Environment): Promise<HouseConfig> {
  const asWritten = file.valueAt([]) as { gateways?: Record<string, unknown> } | null;
  substituteVariables(file, env);
  const { gateways: entries, ...house } = file.check(configFileSchema);
  const workspaceRoot = house.workspaceRoot && folderAt(file, ["workspaceRoot"], house.workspaceRoot);
  const { fleet, credentials = [] } = house.fleet ? checkFleet(file, house.fleet) : {};
  const forAgents = withoutValues(env, [
    ...credentials.map(([, value]) => value),
    fleet?.credsFile,
    fleet?.tls?.keyFile,
  ]);

  const start = house.memory.everos?.start;
  if (start)
    Object.assign(start, {
      command: resolvePaths(file, start.command),
      root: start.root && file.resolvePath(start.root),
    });

  const elsewhere = variablesNamedIn(asWritten);
  const gateways: GatewayConfig[] = [];
  for (const name of file.keysAt(["gateways"])) {
    const entry = entries[name] ?? file.fail(["gateways", name], "this name cannot be used");
    const gateway = await loadGateway(file, name, entry, adapters, workspaceRoot);
    const named = { here: variablesNamedIn(asWritten?.gateways?.[name]), elsewhere };
    const inherited = inheritedEnvironment(forAgents, named, house.auth.token);
    gateways.push({ ...gateway, env: { ...inherited, ...gateway.settings.env } });
  }
  if (gateways.length === 0) file.fail(["gateways"], "name at least one, such as `demo: { adapter: demo }`");
  if (fleet) checkShared(file, fleet, gateways);

  const secrets = [env, { SUMERU_TOKEN: house.auth.token }, ...gateways.map(({ settings }) => settings.env)].flatMap(
    secretsIn,
  );
  return { ...house, workspaceRoot, fleet, gateways, secrets: [...secrets, ...credentials] };
}

async function loadGateway(
  file: YamlFile,
  name: string,
  entry: z.infer<typeof gatewaySchema>,
  adapters: AdapterTable,
  workspaceRoot: string | undefined,
): Promise<Omit<GatewayConfig, "env">> {
  const adapter = await loadAdapter(entry.adapter, adapters, file, ["gateways", name, "adapter"]);
  const at = ["gateways", name, "config"];
  const { configSchema } = adapter;
  // Both sets of keys at once, so that a misspelt key gets its suggestion from either.
  if (configSchema) file.check(gatewaySettingsSchema.extend(configSchema.shape), at);

  const settings = file.check(gatewaySettingsSchema.strip(), at);
  if (entry.memory === !(entry.config?.memory ?? entry.memory))
    file.fail([...at, "memory"], "it contradicts `memory` above");
  settings.memory ||= entry.memory ?? false;
  settings.cwd &&= folderAt(file, [...at, "cwd"], settings.cwd, workspaceRoot);
  for (const [theirs, ours] of Object.entries(settings.pathMap)) settings.pathMap[theirs] = file.resolvePath(ours);

  const ownKeys = (config: unknown): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(config ?? {})
        .filter(([key]) => !Object.hasOwn(gatewaySettingsSchema.shape, key))
        .map(([key, value]) => [key, resolvePaths(file, value)]),
    );
  const config = configSchema ? file.check(configSchema, at, ownKeys) : ownKeys(entry.config);
  const capabilities = { ...adapter.capabilities, ...entry.capabilities };
  return { name, adapterName: entry.adapter, adapter, capabilities, settings, config };
}

/** An agent runs in its session's folder, where `./agent.js` would be some other file than its author meant. */
function resolvePaths(file: YamlFile, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => resolvePaths(file, item));
  return typeof value === "string" && /^(\.\.?|~)\//.test(value) ? file.resolvePath(value) : value;
}

function folderAt(file: YamlFile, at: KeyPath, path: string, workspaceRoot?: string): string {
  try {
    return checkFolder(file.resolvePath(path), workspaceRoot);
  } catch (error) {
    return file.fail(at, messageOf(error));
  }
}
