import { randomUUID } from "node:crypto";
import {
  type Capture,
  type Memory,
  maxRecallCharacters,
  noteGateway,
  type Recalled,
  type Reply,
  type Session,
  SumeruError,
  searchQuerySchema,
  type Turn,
} from "@sumeru/core";
import type { ListQuery, Page, Scope, Store, TurnKey } from "@sumeru/store";
import { blockOf, longestMemory, mostMemories } from "./block.ts";
import { capturedMessages, type Masker } from "./captured-messages.ts";
import type { MemorySettings } from "./config.ts";
import { deservesRecall } from "./message-rule.ts";
import { resolveProject } from "./project.ts";

const contextMessages = 3;
/** How far back in a session those are looked for. */
const contextTurns = 60;
const pageCharacters = 2 ** 20;

export interface Surroundings {
  store: Store;
  settings: MemorySettings;
  /** Those that have memory on. */
  gateways: string[];
  secrets: Masker;
  logger: { warn(details: object, message: string): void };
}

export type Recollection = Omit<Reply<"recall-block">, "project">;
const nothing: Recollection = { block: "", results: [] };

/** All that the house does with memory. A `project` is as a request gives it: a folder or a name. */
export class Memories {
  readonly #store: Store;

  constructor(private readonly house: Surroundings) {
    this.#store = house.store;
  }

  start(): void {}

  /** Call it when a run has ended on a gateway with memory. */
  runEnded(sessionId: string): void {
    const project = this.#store.memory.projectOf(sessionId);
    // The next recall meets the same failure, and reports it.
    if (project) this.#store.memory.prepare({ project, gateways: this.house.gateways }).catch(() => {});
  }

  async stop(): Promise<void> {}

  projects(): Reply<"project-list"> {
    return this.#store.memory.projects(this.house.gateways);
  }

  async capture({ project: asked, conversation: id, agent, messages }: Capture): Promise<Session> {
    const { project, folder: cwd } = resolveProject(asked);
    return this.#store.memory.capture({ project, id, agent, cwd }, capturedMessages(messages, this.house.secrets));
  }

  async add(project: string, content: string): Promise<Memory> {
    const messages = [{ role: "user", content } as const];
    const { id } = await this.capture({ project, conversation: randomUUID(), agent: noteGateway, messages });
    return this.#store.memory.find(this.#scope(project), { sessionId: id, index: 0 }) as Memory;
  }

  async recall(asked: string, text: string, limit: number): Promise<Reply<"recall">> {
    const scope = this.#scope(asked);
    const query = { text, context: [], limit, longest: maxRecallCharacters, onlyRelevant: false };
    return { project: scope.project, query: text, results: await this.#store.memory.recall(scope, query) };
  }

  /** Automatic recall for a message to one of the house's sessions. */
  async forMessage(sessionId: string, message: string): Promise<Recollection> {
    const project = this.#store.memory.projectOf(sessionId);
    if (project === null) return nothing;
    return this.#recollect({ project, gateways: this.house.gateways }, message, this.#store.session(sessionId));
  }

  /** Automatic recall for a prompt to an agent outside the house. */
  async forPrompt(asked: string, prompt: string, conversation?: string): Promise<Reply<"recall-block">> {
    const scope = this.#scope(asked);
    const session = conversation ? this.#store.memory.capturedAs({ project: scope.project, id: conversation }) : null;
    return { project: scope.project, ...(await this.#recollect(scope, prompt, session)) };
  }

  async list(asked: string, page: ListQuery): Promise<Reply<"memory-list">> {
    const scope = this.#scope(asked);
    const { offset, limit } = page;
    return { project: scope.project, offset, limit, ...(await this.#store.memory.list(scope, page)) };
  }

  /** The record's full-text search, which also sees tool calls, kept to a project's memories. */
  async search(asked: string, q: string, limit: number): Promise<Reply<"recall">> {
    const scope = this.#scope(asked);
    const found = await this.#store.search({ ...searchQuerySchema.parse({ q, limit: 100 }), project: scope.project });
    const results = found.results.flatMap(({ id: sessionId, turnIndex, matchContext, relevance }): Recalled[] => {
      const memory = turnIndex !== null && this.#store.memory.find(scope, { sessionId, index: turnIndex });
      return memory ? [{ ...memory, content: matchContext, shortened: true, score: relevance }] : [];
    });
    return { project: scope.project, query: q, results: results.slice(0, limit) };
  }

  read(asked: string, sessionId: string, { offset, limit }: Page): Reply<"memory-history"> {
    const scope = this.#scope(asked);
    const session = this.#store.session(sessionId);
    const all = this.#store.memory.read(scope, sessionId, offset);
    if (!session || !all) {
      throw new SumeruError("session_not_found", `The memory of ${scope.project} has no session ${sessionId}.`);
    }
    const turns: Turn[] = [];
    let characters = 0;
    for (const turn of all) {
      const isFull = turns.length === limit || characters > pageCharacters;
      if (isFull) return { sessionId, gateway: session.gateway, next: turn.index, turns };
      turns.push(turn);
      characters += JSON.stringify(turn).length;
    }
    return { sessionId, gateway: session.gateway, next: null, turns };
  }

  async forget(asked: string, ids: string[], withRepeats: boolean): Promise<Reply<"forgotten">> {
    const scope = this.#scope(asked);
    const unknown = ids.find((id) => !this.#store.memory.find(scope, keyOf(id)));
    if (unknown !== undefined) {
      const causes = "It is another project's, or already forgotten.";
      throw new SumeruError("not_found", `${scope.project} has no memory ${unknown}. ${causes}`);
    }
    const { twins, repeats } = await this.#store.memory.repeats(scope, ids.map(keyOf));
    const further = [...twins, ...(withRepeats ? repeats : [])].map(({ id }) => id);
    const forgotten = await this.#store.memory.forget(scope, [...ids, ...further].map(keyOf));
    return { forgotten, repeats: withRepeats ? [] : repeats, notice: null };
  }

  #scope(asked: string): Scope {
    return { project: resolveProject(asked).project, gateways: this.house.gateways };
  }

  /** It fails open: a message is worth more than its memories. */
  async #recollect(scope: Scope, message: string, session: Session | null): Promise<Recollection> {
    if (!deservesRecall(message)) return nothing;
    const { timeoutMs } = this.house.settings;
    let timer: NodeJS.Timeout | undefined;
    try {
      const text = this.house.secrets.mask(message);
      const context = session ? this.#earlierMessages(session, text) : [];
      const query = { text, context, limit: mostMemories, longest: longestMemory, onlyRelevant: true };
      const results = await Promise.race([
        this.#store.memory.recall(scope, { ...query, exceptSession: session?.id }),
        new Promise<never>((_, reject) => {
          timer = setTimeout(() => reject(new Error(`Recall took more than ${timeoutMs} ms.`)), timeoutMs);
        }),
      ]);
      return { block: blockOf(results), results };
    } catch (error) {
      this.house.logger.warn(
        { sessionId: session?.id, err: error },
        "recall failed, so the message goes on without it",
      );
      return nothing;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The latest first. */
  #earlierMessages({ id, turns }: Session, message: string): string[] {
    const recent = [...this.#store.turns(id, Math.max(0, turns - contextTurns))];
    const messages = recent.filter(({ role, content }) => role === "user" && content !== message);
    return messages
      .slice(-contextMessages)
      .map(({ content }) => content)
      .reverse();
  }
}

function keyOf(id: string): TurnKey {
  const [, sessionId = "", index = "0"] = /^(.+):(\d+)$/.exec(id) ?? [];
  return { sessionId, index: Number(index) };
}
