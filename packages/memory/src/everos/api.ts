// EverOS's HTTP API, as of 1.5.1.
import type { RecallMethod } from "@sumeru/core";
import { z } from "zod";
import type { EverosSettings } from "../config.ts";
import { post, ServiceError } from "../service.ts";

/** A flush waits for EverOS's model. Node's fetch gives up at five minutes. */
const writeTimeoutMs = 290_000;

export interface Message {
  sender_id: string;
  role: "user" | "assistant" | "tool";
  timestamp: number;
  content: string;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface Place {
  app_id: string;
  project_id: string;
}

const written = { id: z.string(), session_id: z.string().nullish(), timestamp: z.coerce.date(), score: z.number() };
const episode = z
  .object({ ...written, subject: z.string(), episode: z.string() })
  .transform(({ subject, episode, ...rest }) => ({ ...rest, parts: [subject, episode] }));
const agentCase = z
  .object({ ...written, task_intent: z.string(), approach: z.string(), key_insight: z.string().nullish() })
  .transform(({ task_intent, approach, key_insight, ...rest }) => ({
    ...rest,
    parts: [task_intent, approach, key_insight ?? ""],
  }));
const found = z.object({ episodes: z.array(episode).default([]), agent_cases: z.array(agentCase).default([]) });

/** What EverOS's model wrote about a stretch. */
export type Summary = z.infer<typeof episode>;

export class EverosApi {
  #version = "v2";

  constructor(
    private readonly settings: EverosSettings,
    private readonly signal: AbortSignal,
  ) {}

  /** It only buffers. Sending the same messages again is harmless, since EverOS knows them by time and position. */
  async add(place: Place, session_id: string, messages: Message[]): Promise<void> {
    await this.#call("add", { ...place, session_id, messages, defer_extraction: true }, z.unknown(), writeTimeoutMs);
  }

  /** Says whether there was anything to summarise. */
  async flush(place: Place, session_id: string): Promise<boolean> {
    const { status } = await this.#call(
      "flush",
      { ...place, session_id },
      z.object({ status: z.string() }),
      writeTimeoutMs,
    );
    return status !== "no_extraction";
  }

  /** Its index follows a flush by a moment. */
  async hasIndexed(place: Place, user_id: string, session_id: string): Promise<boolean> {
    const body = { ...place, user_id, memory_type: "episode", page_size: 1, filters: { session_id } };
    return (await this.#call("get", body, z.object({ total_count: z.number() }), 15_000)).total_count > 0;
  }

  async search(
    request: Place &
      ({ user_id: string } | { agent_id: string }) & { query: string; method: RecallMethod; top_k: number },
    timeoutMs: number,
  ): Promise<Summary[]> {
    const { episodes, agent_cases } = await this.#call("search", request, found, timeoutMs);
    return [...episodes, ...agent_cases];
  }

  async #call<Data>(action: string, body: object, data: z.ZodType<Data>, timeoutMs: number): Promise<Data> {
    const service = { name: "EverOS", apiKeyEnv: this.settings.apiKeyEnv, signal: this.signal };
    const at = async (version: string) => {
      const url = `${this.settings.url}/api/${version}/memory/${action}`;
      const reply = await post(service, url, { body, reply: z.object({ data }), timeoutMs });
      this.#version = version;
      return reply.data;
    };
    const first = this.#version;
    return at(first).catch((error) => {
      if (!(error instanceof ServiceError && error.status === 404)) throw error;
      return at(first === "v2" ? "v1" : "v2");
    });
  }
}
