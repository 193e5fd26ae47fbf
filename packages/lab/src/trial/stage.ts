import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { type Launch, SetupError } from "@sumeru/core";
import { Bubblewrap, type Room, userName } from "../sandbox/bubblewrap.ts";
import type { Gate } from "../sandbox/gate.ts";
import { type Mount, readOnlyMounts, systemPaths } from "../sandbox/mounts.ts";
import { installOf } from "../sandbox/program.ts";
import type { Scene } from "../scene/scene.ts";
import { writeTree } from "../scene/tree.ts";
import type { Agent } from "./agent.ts";
import { makeScratch, removeFolder } from "./scratch.ts";
import { buildToolbox, type Toolbox } from "./toolbox.ts";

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

/** Where scenes are set up: it makes rooms, and says how to launch a command in one. */
export class Stage {
  readonly sandbox: Bubblewrap | null;
  /** Why there is no sandbox, though one was wanted. */
  readonly noSandboxBecause: string | null;
  readonly ledger: string;
  readonly #toolboxes = new Map<string, Toolbox>();
  readonly #mounts = new Map<string, Mount[]>();

  static async open(options: StageOptions): Promise<Stage> {
    return new Stage(await makeScratch(options.env), options);
  }

  private constructor(
    readonly scratch: string,
    private readonly options: StageOptions,
  ) {
    const found = options.sandbox ? Bubblewrap.find(options.env) : null;
    this.sandbox = typeof found === "string" ? null : found;
    this.noSandboxBecause = typeof found === "string" ? found : null;
    this.ledger = join(scratch, "processes");
  }

  /** Throws if one of the scene's tools is missing. */
  toolbox(scene: Scene): Toolbox {
    const toolbox = this.#toolboxes.get(scene.hash) ?? buildToolbox(scene, this.options.env, this.scratch);
    this.#toolboxes.set(scene.hash, toolbox);
    return toolbox;
  }

  /** Fresh folders with the scene's files, whose names say nothing of scene or variant. They go when `work` ends. */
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
      await removeFolder(root);
    }
  }

  /** `folders` are variables, each of which names a further folder that the command may read. */
  launch(
    scene: Scene,
    room: Room,
    { guest, folders = {} }: { guest?: Guest; folders?: Record<string, string> },
  ): Launch {
    const { bin } = this.toolbox(scene);
    const env = {
      ...{ LANG: "C.UTF-8", TERM: "dumb", USER: userName, SHELL: join(bin, "bash") },
      ...guest?.agent.login.env,
      ...{ HOME: room.home, PWD: room.workspace, PATH: bin, TMPDIR: this.sandbox ? "/tmp" : room.tmp },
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

  close(): Promise<void> {
    return removeFolder(this.scratch);
  }

  #shown(scene: Scene, guest?: Guest): Mount[] {
    const key = JSON.stringify([scene.hash, guest?.agent.gateway.name, !guest?.gate]);
    const { mount, hide } = this.options;
    const paths = (): string[] => [
      ...[...systemPaths(), ...this.toolbox(scene).paths, ...mount, ...(guest?.agent.paths ?? [])],
      ...(guest?.gate ? installOf(process.execPath) : []),
    ];
    const mounts = this.#mounts.get(key) ?? readOnlyMounts(paths(), [...hide, scene.folder, this.scratch]);
    this.#mounts.set(key, mounts);
    return [...mounts, ...(guest?.gate?.mounts ?? [])];
  }
}
