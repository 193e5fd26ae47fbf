import type { CaptureRequest, Memory, RecallMethod, Reply, Session } from "@sumeru/core";
import type { SumeruClient } from "./client.ts";
import type { Abortable, CallOptions } from "./connection.ts";

type Limited = Abortable & { limit?: number };
type Page = Limited & { offset?: number };

/** One project's memory. `project` is a full path to any folder of it, or a plain name. */
export class ProjectMemory {
  constructor(
    private readonly client: SumeruClient,
    readonly project: string,
  ) {}

  /** The memories that best answer a question. */
  recall(q: string, options: Limited & { method?: RecallMethod } = {}): Promise<Reply<"recall">> {
    return this.#get("/memory/recall", { q, ...options });
  }

  /** The sessions that have all of these words in one turn, tool calls included. */
  search(q: string, options: Limited = {}): Promise<Reply<"recall">> {
    return this.#get("/memory/search", { q, ...options });
  }

  /** What automatic recall would put before a prompt. */
  forPrompt(prompt: string, options: Abortable & { conversation?: string } = {}): Promise<Reply<"recall-block">> {
    return this.#post("/memory/prompt", { prompt, ...options });
  }

  /** Newest first. */
  list(options: Page & { notes?: boolean } = {}): Promise<Reply<"memory-list">> {
    return this.#get("/memory", options);
  }

  /** A session's turns, less what was forgotten. */
  read(sessionId: string, options: Page = {}): Promise<Reply<"memory-history">> {
    return this.#get(`/memory/sessions/${encodeURIComponent(sessionId)}`, options);
  }

  add(content: string, options: Abortable = {}): Promise<Memory> {
    return this.#post("/memory", { content, ...options });
  }

  capture(conversation: Omit<CaptureRequest, "project">, options: Abortable = {}): Promise<Session> {
    return this.#post("/memory/capture", { ...conversation, ...options });
  }

  forget(ids: string[], options: Abortable & { repeats?: boolean } = {}): Promise<Reply<"forgotten">> {
    return this.#post("/memory/forget", { ids, ...options });
  }

  #get<Value, Fields extends Abortable>(path: string, { signal, ...fields }: Fields): Promise<Value> {
    const query = { ...fields, project: this.project } as CallOptions["query"];
    return this.client.call("GET", path, { query, signal });
  }

  #post<Value, Fields extends Abortable>(path: string, { signal, ...fields }: Fields): Promise<Value> {
    return this.client.call("POST", path, { json: { ...fields, project: this.project }, signal });
  }
}

/** The projects that have memory, the latest active first. */
export function memoryProjects(client: SumeruClient, options?: Abortable): Promise<Reply<"project-list">> {
  return client.call("GET", "/memory/projects", options);
}
