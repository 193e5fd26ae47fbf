import { setTimeout as sleep } from "node:timers/promises";
import type { Launch, Run } from "@sumeru/core";
import type OpenAI from "openai";
import type { Config } from "../config.ts";
import type { Message } from "../history/messages.ts";
import { keyOf } from "../key.ts";
import { clientFor } from "./client.ts";
import { ContextFull, explain, retryDelay } from "./failure.ts";
import { Reasoning } from "./reasoning.ts";
import { type Reply, readReply } from "./reply.ts";

/** The model, for the length of one run. */
export class Model {
  readonly #client: OpenAI;
  readonly #key: string | undefined;
  readonly #reasoning: Reasoning;

  constructor(
    private readonly config: Config,
    env: Launch["env"],
    private readonly run: Run,
    private readonly system: string,
    private readonly tools: OpenAI.ChatCompletionTool[],
  ) {
    this.#key = keyOf(config, env);
    this.#client = clientFor(config.baseUrl, this.#key, env, run.signal);
    this.#reasoning = new Reasoning(config);
  }

  /** Streams one response into the run, and tries again after a failure that may pass. */
  async ask(messages: Message[]): Promise<Reply> {
    const { run } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#request(messages);
      } catch (error) {
        run.signal.throwIfAborted();
        const failure = explain(error, this.config, this.#key);
        const delayMs = attempt > this.config.maxRetries ? null : retryDelay(error, attempt);
        if (failure instanceof ContextFull || delayMs === null) throw failure;
        run.emit({ type: "retry", message: failure.message, attempt, delayMs });
        await sleep(delayMs, undefined, { signal: run.signal });
      }
    }
  }

  async #request(messages: Message[]): Promise<Reply> {
    const { data: chunks, response } = await this.#client.chat.completions
      .create({
        stream_options: { include_usage: true },
        ...this.config.body,
        model: this.config.model,
        messages: [{ role: "system", content: this.system }, ...messages.map((each) => this.#reasoning.attach(each))],
        tools: this.tools,
        stream: true,
      })
      .withResponse();
    const reply = await readReply(chunks, response.headers, this.run.emit, this.config);
    this.run.signal.throwIfAborted();
    this.#reasoning.remember(reply);
    return reply;
  }
}
