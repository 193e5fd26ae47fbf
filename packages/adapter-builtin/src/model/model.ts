import { setTimeout as sleep } from "node:timers/promises";
import type { Launch, Run } from "@sumeru/core";
import type { Config } from "../config.ts";
import type { Message } from "../history/messages.ts";
import { Api } from "./api.ts";
import { ContextFull, explain, retryDelay } from "./failure.ts";
import { ollamaContext, ollamaFingerprint, recogniseOllama } from "./ollama.ts";
import { Reasoning } from "./reasoning.ts";
import { checkFinished, type Reply, readReply } from "./reply.ts";
import type { ToolDefinition } from "./wire.ts";

/** The model, for the length of one run. */
export class Model {
  readonly #api: Api;
  readonly #reasoning: Reasoning;
  #ollamaContext: number | undefined;

  constructor(
    private readonly config: Config,
    env: Launch["env"],
    private readonly run: Run,
    private readonly system: string,
    private readonly tools: ToolDefinition[],
  ) {
    this.#api = new Api(config, env, run.signal);
    this.#reasoning = new Reasoning(config);
  }

  /** What each request holds beside the conversation. */
  get fixedBytes(): number {
    return Buffer.byteLength(this.system + JSON.stringify(this.tools));
  }

  /** Undefined where the server can be left to say that the context is full. */
  async contextTokens(): Promise<number | undefined> {
    this.#ollamaContext ??= await ollamaContext(this.#api, this.config.model);
    return this.config.contextTokens ?? this.#ollamaContext;
  }

  /** Streams one response into the run, and tries again after a failure that may pass. */
  async ask(messages: Message[]): Promise<Reply> {
    const { run } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#request(messages);
      } catch (error) {
        run.signal.throwIfAborted();
        const failure = explain(error, this.config, this.#api.key);
        const delayMs = attempt > this.config.maxRetries ? null : retryDelay(error, attempt);
        if (failure instanceof ContextFull || delayMs === null) throw failure;
        run.emit({ type: "retry", message: failure.message, attempt, delayMs });
        await sleep(delayMs, undefined, { signal: run.signal });
      }
    }
  }

  async #request(messages: Message[]): Promise<Reply> {
    const { config, run } = this;
    const response = await this.#api.request("chat/completions", {
      stream_options: { include_usage: true },
      ...config.body,
      model: config.model,
      messages: [{ role: "system", content: this.system }, ...messages.map((each) => this.#reasoning.attach(each))],
      tools: this.tools,
      stream: true,
    });
    const reply = await readReply(response, run.emit);
    run.signal.throwIfAborted();
    if (reply.fingerprint === ollamaFingerprint) await this.#checkAllWasRead(reply);
    checkFinished(reply, run.emit, config);
    this.#reasoning.remember(reply);
    return reply;
  }

  /** Where even the last message is too long, Ollama reads as much of its end as fits. */
  async #checkAllWasRead({ tokens }: Reply): Promise<void> {
    recogniseOllama(this.#api);
    await this.contextTokens();
    if (!tokens || !this.#ollamaContext || tokens.input < this.#ollamaContext - 1) return;
    this.run.emit({ type: "retry", message: "The model read only a part of the conversation." });
    throw new ContextFull(`Ollama gives it ${this.#ollamaContext} tokens, which OLLAMA_CONTEXT_LENGTH raises`);
  }
}
