import { randomUUID } from "node:crypto";
import {
  type Capture,
  type Memory,
  maxRecallCharacters,
  noteGateway,
  type RecallMethod,
  type Reply,
  type Session,
  SumeruError,
  withoutRecalled,
} from "@sumeru/core";
import type { ListQuery, Page, Scope, Store, TurnKey } from "@sumeru/store";
import { nothing, type Recollection, recollect } from "./automatic.ts";
import type { Backend, Surroundings } from "./backend.ts";
import { capturedMessages } from "./captured-messages.ts";
import { EverosBackend } from "./everos/everos.ts";
import { LocalBackend } from "./local/local.ts";
import { resolveProject } from "./project.ts";
import { readWithin, searchWithin } from "./project-view.ts";

/** Somebody who asks waits longer than a message does. */
const patienceMs = 60_000;

/** All that the house does with memory. A `project` is as a request gives it: a folder or a name. */
export class Memories {
  readonly #store: Store;
  readonly #backend: Backend;

  constructor(private readonly house: Surroundings) {
    const { everos } = house.settings;
    this.#store = house.store;
    this.#backend = everos ? new EverosBackend(house, everos) : new LocalBackend(house);
  }

  start(): void {
    this.#backend.start();
  }

  stop(): Promise<void> {
    return this.#backend.stop();
  }

  /** Call it when a run has ended on a gateway with memory. */
  runEnded(sessionId: string): void {
    const scope = this.#scopeOfSession(sessionId);
    if (scope) this.#backend.notice(scope, sessionId);
  }

  projects(): Reply<"project-list"> {
    return this.#store.memory.projects(this.house.gateways);
  }

  async capture({ project: asked, conversation: id, agent, messages }: Capture): Promise<Session> {
    const { project, folder: cwd } = resolveProject(asked);
    const session = await this.#store.memory.capture(
      { project, id, agent, cwd },
      capturedMessages(messages, this.house.secrets),
    );
    this.#backend.notice({ project, gateways: this.house.gateways }, session.id);
    return session;
  }

  async add(project: string, content: string): Promise<Memory> {
    if (!withoutRecalled(content).trim())
      throw new SumeruError("invalid_request", "content: recalled text is not kept again.");
    const messages = [{ role: "user", content } as const];
    const { id } = await this.capture({ project, conversation: randomUUID(), agent: noteGateway, messages });
    return this.#store.memory.find(this.#scope(project), { sessionId: id, index: 0 }) as Memory;
  }

  async recall(
    asked: string,
    q: string,
    limit: number,
    method: RecallMethod = this.house.settings.method,
  ): Promise<Reply<"recall">> {
    const scope = this.#scope(asked);
    const text = this.house.secrets.mask(q);
    const query = { text, context: [], limit, longest: maxRecallCharacters, onlyRelevant: false, method, patienceMs };
    return { project: scope.project, query: q, results: await this.#backend.recall(scope, query) };
  }

  /** Automatic recall for a message to one of the house's sessions. */
  async forMessage(sessionId: string, message: string): Promise<Recollection> {
    const scope = this.#scopeOfSession(sessionId);
    if (!scope) return nothing;
    const recollection = await recollect(this.house, this.#backend, {
      scope,
      message,
      session: this.#store.session(sessionId),
    });
    this.#backend.notice(scope, sessionId);
    return recollection;
  }

  /** Automatic recall for a prompt to an agent outside the house. */
  async forPrompt(asked: string, prompt: string, conversation?: string): Promise<Reply<"recall-block">> {
    const scope = this.#scope(asked);
    const session = conversation ? this.#store.memory.capturedAs({ project: scope.project, id: conversation }) : null;
    return {
      project: scope.project,
      ...(await recollect(this.house, this.#backend, { scope, message: prompt, session })),
    };
  }

  async list(asked: string, page: ListQuery): Promise<Reply<"memory-list">> {
    const scope = this.#scope(asked);
    const { offset, limit } = page;
    return { project: scope.project, offset, limit, ...(await this.#store.memory.list(scope, page)) };
  }

  search(asked: string, q: string, limit: number): Promise<Reply<"recall">> {
    return searchWithin(this.#store, this.#scope(asked), q, limit);
  }

  read(asked: string, sessionId: string, page: Page): Reply<"memory-history"> {
    return readWithin(this.#store, this.#scope(asked), sessionId, page);
  }

  async forget(asked: string, ids: string[], withRepeats: boolean): Promise<Reply<"forgotten">> {
    const scope = this.#scope(asked);
    const { memory } = this.#store;
    const turns = ids.flatMap((id) => {
      const known = (this.#backend.turnsBehind?.(id) ?? [keyOf(id)]).filter((turn) => memory.find(scope, turn));
      if (known.length > 0) return known;
      throw new SumeruError(
        "not_found",
        `${scope.project} has no memory ${id}. It may be another project's, or forgotten.`,
      );
    });
    const { twins, repeats } = await memory.repeats(scope, turns);
    turns.push(...[...twins, ...(withRepeats ? repeats : [])].map(({ id }) => keyOf(id)));
    const forgotten = await memory.forget(scope, turns);
    const notice = turns.some(memory.stretches.wasSent)
      ? "EverOS cannot delete, so a copy remains there. Sumeru will not recall it."
      : null;
    return { forgotten, repeats: withRepeats ? [] : repeats, notice };
  }

  #scope(asked: string): Scope {
    return { project: resolveProject(asked).project, gateways: this.house.gateways };
  }

  #scopeOfSession(sessionId: string): Scope | null {
    const project = this.#store.memory.projectOf(sessionId);
    return project === null ? null : { project, gateways: this.house.gateways };
  }
}

function keyOf(id: string): TurnKey {
  const [, sessionId = "", index = "0"] = /^(.+):(\d+)$/.exec(id) ?? [];
  return { sessionId, index: Number(index) };
}
