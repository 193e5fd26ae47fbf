import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Launch, SetupError } from "@sumeru/core";
import { Bubblewrap, type Room, userName } from "../sandbox/bubblewrap.ts";
import type { Gate } from "../sandbox/gate.ts";
import { type Mount, readOnlyMounts } from "../sandbox/mounts.ts";
import { besideSoftware, software } from "../sandbox/system.ts";
import type { Scene } from "../scene/scene.ts";
import { writeTree } from "../scene/tree.ts";
import type { Agent } from "./agent.ts";
import { ledgerIn, makeScratch, removal, removeFolder } from "./scratch.ts";
import { type CommandOptions, type CommandResult, Shells } from "./shells.ts";
import { buildToolbox, systemPath, type Toolbox } from "./toolbox.ts";

const sweepDelayMs = 100;

export interface StageOptions {
  env: Record<string, string>;
  /** False only on the user's word. */
  sandbox: boolean;
  /** Further real paths to show, read-only. */
  mount: string[];
  /** Folders to hide, should they lie within something that is shown. */
  hide: string[];
}

/** Who is let into a room besides the scene's own commands, and the way out that they get. */
export interface Guest {
  agent: Agent;
  gate: Gate | null;
}

interface Visit {
  guest?: Guest;
  /** Variables, each of which names a further folder that the command may read. */
  folders?: Record<string, string>;
}

/** Where scenes are set up: it makes rooms, and starts commands in them. */
export class Stage {
  readonly sandbox: Bubblewrap | null;
  /** Why there is no sandbox, though one was wanted. */
  readonly noSandboxBecause: string | null;
  readonly ledger: string;
  readonly #shells: Shells;
  readonly #mounts = new Map<string, Mount[]>();
  readonly #toolboxes = new Map<string, Toolbox>();
  readonly #used: string[] = [];
  readonly #closing = new AbortController();
  #sweep: Promise<void> = Promise.resolve();

  static async open(options: StageOptions): Promise<Stage> {
    return new Stage(await makeScratch(options.env), options);
  }

  private constructor(
    readonly scratch: string,
    private readonly options: StageOptions,
  ) {
    const found = options.sandbox ? Bubblewrap.find(options.env, scratch) : null;
    this.sandbox = typeof found === "string" ? null : found;
    this.noSandboxBecause = typeof found === "string" ? found : null;
    this.ledger = ledgerIn(scratch);
    const guard = this.sandbox?.guard ?? [];
    this.#shells = new Shells({ cwd: scratch, env: { PATH: systemPath }, wrapper: guard, ledger: this.ledger });
  }

  /** Throws if one of the scene's tools is missing. */
  toolbox(scene: Scene): Toolbox {
    const toolbox = this.#toolboxes.get(scene.hash) ?? buildToolbox(scene, this.options.env, this.scratch);
    this.#toolboxes.set(scene.hash, toolbox);
    return toolbox;
  }

  /** Fresh folders with the scene's files, whose names say nothing of scene or variant. They go soon after `work` ends. */
  async inRoom<Value>(scene: Scene, work: (room: Room) => Promise<Value>): Promise<Value> {
    const root = mkdtempSync(join(this.scratch, "room-"));
    const room = { root, workspace: join(root, "workspace"), home: join(root, "home"), tmp: join(root, "tmp") };
    try {
      writeTree(scene.workspace, room.workspace);
      writeTree(scene.home, room.home);
      mkdirSync(room.tmp);
      this.sandbox?.furnish(room);
      return await work(room);
    } finally {
      this.#discard(root);
    }
  }

  /** The next trial need not wait for it, and quick trials share one `rm`. */
  #discard(root: string): void {
    if (this.#used.push(root) > 1) return;
    this.#sweep = this.#sweep
      .then(() => sleep(sweepDelayMs, undefined, { signal: this.#closing.signal }))
      .then(() => this.#shells.runOwn(removal(...this.#used.splice(0))))
      // `close` removes what is left, and says if it cannot.
      .catch(() => undefined);
  }

  /** For the house, which starts the agent. */
  launchFor(guest: Guest, scene: Scene, room: Room): Launch {
    const launch = this.#launch(scene, room, { guest });
    return { ...launch, wrapper: [...(this.sandbox?.guard ?? []), ...launch.wrapper] };
  }

  /** Runs a command in a room, to its end. */
  run(scene: Scene, room: Room, argv: string[], options: Visit & CommandOptions): Promise<CommandResult> {
    return this.#shells.run(this.#launch(scene, room, options), argv, options);
  }

  /** Without the sandbox's guard, which the shells are in already. */
  #launch(scene: Scene, room: Room, { guest, folders = {} }: Visit): Launch {
    const { bin } = this.toolbox(scene);
    const env = {
      LANG: "C.UTF-8",
      TERM: "dumb",
      USER: userName,
      SHELL: join(bin, "bash"),
      ...guest?.agent.login.env,
      HOME: room.home,
      PWD: room.workspace,
      PATH: bin,
      TMPDIR: this.sandbox ? "/tmp" : room.tmp,
      ...folders,
    };
    const further = Object.values(folders).map((folder): Mount => ["--ro-bind", folder, folder]);
    const wrapper = this.sandbox
      ? [...this.sandbox.wrapper(room, [...this.#shown(scene, guest), ...further]), ...(guest?.gate?.relay ?? [])]
      : [];
    return { cwd: room.workspace, env, wrapper, ledger: this.ledger };
  }

  requireSandbox(gateway: string): void {
    if (!this.noSandboxBecause) return;
    const risk = `Gateway "${gateway}" would run with every tool allowed, and there is no sandbox.`;
    throw new SetupError(`${risk} ${this.noSandboxBecause}\nTo let it use your files and network, add --no-sandbox.`);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sweep;
    await this.#shells.close();
    await removeFolder(this.scratch);
  }

  #shown(scene: Scene, guest?: Guest): Mount[] {
    const { mount, hide } = this.options;
    const paths = [
      ...this.toolbox(scene).paths,
      ...mount,
      ...(guest?.agent.paths ?? []),
      ...(guest?.gate?.paths ?? []),
    ];
    const hidden = [...hide, scene.folder, this.scratch].filter(existsSync);
    const key = JSON.stringify([paths, hidden]);
    const mounts =
      this.#mounts.get(key) ??
      readOnlyMounts(
        [...software, ...paths],
        [...hidden, ...besideSoftware().filter((folder) => !paths.includes(folder))],
      );
    this.#mounts.set(key, mounts);
    return [...mounts, ...(guest?.gate?.mounts ?? [])];
  }
}
