import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type AgentHome, type Launch, SetupError } from "@sumeru/core";
import { type GatewayConfig, gatewaySettingsSchema } from "@sumeru/server";
import { installOf, locate, type Program } from "../sandbox/program.ts";
import { hashOf } from "../scene/tree.ts";
import { type Login, readLogin } from "./login.ts";
import type { AgentIdentity } from "./result.ts";
import { isSecretKey } from "./settings.ts";

/** A gateway of the user's config, made ready for trials. */
export interface Agent {
  /** As the user wrote it. */
  gateway: GatewayConfig;
  /** As the lab's own house runs it. */
  inHouse: GatewayConfig;
  /** It has no model and runs no command, so it needs no sandbox and can learn nothing. */
  isScripted: boolean;
  home: AgentHome | undefined;
  login: Login;
  program: Program | null;
  /** What it needs to see in the sandbox. */
  paths: string[];
}

export async function prepareAgent(gateway: GatewayConfig, ledger: string): Promise<Agent> {
  const { name, adapterName, adapter, capabilities, config, env, settings } = gateway;
  const launch: Launch = { cwd: process.cwd(), env, wrapper: [], ledger };
  const reason = await adapter.unavailable?.(config, launch);
  if (reason) throw new SetupError(`Gateway "${name}" is unavailable. ${reason}`);
  const home = adapter.home?.(config, launch);
  const login = readLogin(gateway, home);

  const [command, ...args] = Array.isArray(config.command) ? config.command.map(String) : [];
  const program = command === undefined ? null : locate(command, env);
  const filesInArgs = args
    .map((arg) => arg.replace(/^--[\w-]+=/, ""))
    .filter((arg) => isAbsolute(arg) && statSync(arg, { throwIfNoEntry: false })?.isFile());
  return {
    gateway,
    // Made from the defaults, so that nothing else which the user turned on, such as memory, reaches a trial.
    inHouse: {
      name,
      adapterName,
      adapter,
      capabilities,
      env,
      config: program ? { ...config, command: [...program.argv, ...args] } : config,
      settings: gatewaySettingsSchema.parse({
        permissions: "allow",
        spare: false,
        startTimeoutMs: settings.startTimeoutMs,
        // The lab bounds these two itself.
        sendTimeoutMs: 2 ** 31 - 1,
        maxProcesses: 2 ** 20,
      }),
    },
    isScripted: adapterName === "demo" || adapterName === "replay",
    home,
    login,
    program,
    paths: [...(program?.paths ?? []), ...filesInArgs.flatMap(installOf), ...login.namedFiles],
  };
}

export function identify({ gateway, login }: Agent, version: string | null): AgentIdentity {
  const { adapterName: adapter, config } = gateway;
  const choices = login.settings.filter(
    ([key]) => /model$|^(default|provider)$|base_?url$/i.test(key) && !isSecretKey(key),
  );
  const model = choices.find(([key]) => /model$|^default$/i.test(key))?.[1] ?? null;
  const own = Object.entries(gateway.settings.env).filter(([name]) => !isSecretKey(name));
  return { adapter, model, version, hash: hashOf([adapter, version, config, own, choices]) };
}
