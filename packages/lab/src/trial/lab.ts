import { join } from "node:path";
import { type Launch, SetupError } from "@sumeru/core";
import { projectOfFolder } from "@sumeru/memory";
import { configFileSchema, createLogger, type HouseConfig, openHouse, Secrets, suggest } from "@sumeru/server";
import type { Endpoint } from "../sandbox/address.ts";
import { type Gate, openGate } from "../sandbox/gate.ts";
import type { Scene } from "../scene/scene.ts";
import { type Agent, identify, prepareAgent } from "./agent.ts";
import type { AgentIdentity } from "./result.ts";
import { runTrial } from "./run-trial.ts";
import { endpointsIn, secretsIn } from "./settings.ts";
import { type Guest, Stage, type StageOptions } from "./stage.ts";
import type { Executor } from "./trial.ts";

export interface LabOptions extends StageOptions {
  config: HouseConfig;
  gateways: string[];
  /** Each is tried against each gateway before anything runs. */
  scenes: Scene[];
  /** Whether agents reach public addresses besides their models. */
  internet: boolean;
  /** Further addresses that they reach. */
  reach: Endpoint[];
  version: string;
  signal: AbortSignal;
}

/** Runs trials on this machine, in a private house that listens on no port. It knows nothing of plans, resuming or reports. */
export interface Lab {
  agents: Map<string, AgentIdentity>;
  run: Executor;
  /** Call it once no trial is running. */
  close(): Promise<void>;
}

/** Throws a `SetupError`, before any model is called, if a tool, an agent or the sandbox is missing. */
export async function openLab(options: LabOptions): Promise<Lab> {
  const stage = await Stage.open(options);
  const toClose: (() => unknown)[] = [() => stage.close()];
  const close = async (): Promise<void> => {
    for (const step of toClose.splice(0).reverse()) await step();
  };
  try {
    const guests: Guest[] = [];
    for (const agent of await admit(stage, options)) {
      const gate = await gateFor(agent, stage, options);
      toClose.push(() => gate?.close());
      guests.push({ agent, gate });
    }
    const secrets = [...options.config.secrets, ...guests.flatMap(({ agent }) => secretsIn(agent.login.settings))];
    const masks = new Secrets(secrets);
    const mask = (text: string): string => masks.mask(text);
    const launches = new Map<string, Launch>();
    const { version } = options;
    const memory = wantsMemory(options.scenes, stage.scratch);
    const house = await openHouse({
      config: {
        name: "sumeru@lab",
        workspaceRoot: stage.scratch,
        auth: { token: undefined, trustLoopback: false, allowedHosts: [] },
        gateways: guests.map(({ agent: { inHouse } }) => ({ ...inHouse, settings: { ...inHouse.settings, memory } })),
        memory: configFileSchema.shape.memory.parse({}),
        secrets,
      },
      throwaway: true,
      dataDir: join(stage.scratch, "house"),
      version,
      logger: createLogger("silent"),
      adjustLaunch({ cwd }) {
        const launch = launches.get(cwd);
        if (!launch) throw new Error(`No trial is running in ${cwd}.`);
        return launch;
      },
    });
    toClose.push(
      () => house.store.close(),
      () => house.stop(),
    );
    await house.recover();

    const shared = { stage, house, launches, mask };
    const entries = guests.map(async (guest) => {
      const identity = identify(guest.agent, await versionOf(guest, stage, options, mask));
      return [guest.agent.gateway.name, { ...shared, guest, identity }] as const;
    });
    const surroundings = new Map(await Promise.all(entries));
    return {
      agents: new Map([...surroundings].map(([name, { identity }]) => [name, identity])),
      run(trial, trialOptions) {
        const around = surroundings.get(trial.gateway);
        if (!around) throw new Error(`This lab was not opened for gateway "${trial.gateway}".`);
        return runTrial(trial, trialOptions, around);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Each trial's workspace is a project of its own, so it recalls only its variant's notes. */
function wantsMemory(scenes: readonly Scene[], scratch: string): boolean {
  if (!scenes.some(({ variants }) => variants.some(({ recall }) => recall?.length))) return false;
  const project = projectOfFolder(scratch);
  if (project === scratch) return true;
  throw new SetupError(
    `Trials would share the memory of the git repository ${project}. Set TMPDIR to a folder outside it.`,
  );
}

async function admit(stage: Stage, { config, gateways, scenes, internet }: LabOptions): Promise<Agent[]> {
  if (!internet && !stage.sandbox) {
    throw new SetupError(`Only the sandbox can keep a trial offline. ${stage.noSandboxBecause ?? "It is turned off."}`);
  }
  for (const scene of scenes) stage.toolbox(scene);
  const taught = scenes.find(({ variants }) =>
    variants.some(({ skills, memory }) => skills.length + memory.length > 0),
  );
  const agents: Agent[] = [];
  for (const name of gateways) {
    const gateway = config.gateways.find((candidate) => candidate.name === name);
    const known = config.gateways.map((candidate) => candidate.name);
    if (!gateway) throw new SetupError(`There is no gateway "${name}". ${suggest(name, known)}`);
    const agent = await prepareAgent(gateway, stage.ledger);
    agents.push(agent);
    if (agent.isScripted) continue;
    stage.requireSandbox(name);
    if (taught && !agent.home) {
      const gap = `The lab does not know where the agent of gateway "${name}" keeps skills and memory`;
      throw new SetupError(`${gap}, and scene "${taught.name}" has some. See "Other agents" in docs/scenes.md.`);
    }
  }
  return agents;
}

async function gateFor(
  { isScripted, gateway, login }: Agent,
  stage: Stage,
  { internet, reach }: LabOptions,
): Promise<Gate | null> {
  // An agent inside the house calls its model from there, and only its tools are in the sandbox.
  const endpoints = [...(gateway.adapter.inProcess ? [] : endpointsIn(login.settings)), ...reach];
  if (!stage.sandbox || isScripted || (!internet && endpoints.length === 0)) return null;
  return openGate({ endpoints, internet, env: gateway.env }, stage.scratch);
}

/** Asked in the sandbox, with no network, since some agents look for updates when they are asked. */
async function versionOf(
  { agent }: Guest,
  stage: Stage,
  options: LabOptions,
  mask: (text: string) => string,
): Promise<string | null> {
  const { program } = agent;
  const [scene] = options.scenes;
  if (!program || !scene) return agent.gateway.adapter.inProcess ? `Sumeru ${options.version}` : null;
  const { succeeded, output } = await stage.inRoom({ ...scene, workspace: new Map(), home: new Map() }, (room) =>
    stage.run(scene, room, [...program.argv, "--version"], {
      guest: { agent, gate: null },
      timeoutMs: 30_000,
      signal: options.signal,
      mask,
    }),
  );
  return (succeeded && /^.*\d\.\d.*$/m.exec(output)?.[0].trim().slice(0, 200)) || null;
}
