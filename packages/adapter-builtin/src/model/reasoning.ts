import type { Config } from "../config.ts";
import type { Message } from "../history/messages.ts";
import type { Reply } from "./reply.ts";

/** DeepSeek, Kimi, llama.cpp and OpenRouter read `reasoning_content`. The others ignore or refuse it. */
function fieldFor(baseUrl: string): NonNullable<Config["reasoningField"]> {
  const { host } = new URL(baseUrl);
  if (/:11434$|(^|\.)(ollama\.com|groq\.com|cerebras\.ai)$/.test(host)) return "reasoning";
  return /(^|\.)(openai\.com|azure\.com|mistral\.ai|googleapis\.com)$/.test(host) ? "none" : "reasoning_content";
}

/** Gives a model its earlier reasoning back, in the way that its provider asks for. */
export class Reasoning {
  readonly #field: string;
  /** These answer 400 if the field is missing, even where there was no reasoning. */
  readonly #evenIfEmpty: boolean;
  /** Signatures are no part of the record. Providers check them only within the run that they came in. */
  readonly #signed = new Map<string | undefined, Reply>();

  constructor({ baseUrl, model, reasoningField }: Config) {
    this.#field = reasoningField ?? fieldFor(baseUrl);
    this.#evenIfEmpty = /deepseek|moonshot|kimi/i.test(baseUrl + model);
  }

  remember(reply: Reply): void {
    const [first] = reply.calls;
    if (first && (first.extra_content || reply.reasoningDetails.length)) this.#signed.set(first.id.slice(-40), reply);
  }

  attach(message: Message): object {
    if (message.role !== "assistant") return message;
    const { reasoning, ...plain } = message;
    const signed = this.#signed.get(message.tool_calls?.[0]?.id);
    return {
      ...plain,
      ...(this.#field !== "none" && (reasoning || this.#evenIfEmpty) && { [this.#field]: reasoning }),
      ...(signed?.reasoningDetails.length && { reasoning_details: signed.reasoningDetails }),
      tool_calls: plain.tool_calls?.map((call, at) => ({ ...call, extra_content: signed?.calls[at]?.extra_content })),
    };
  }
}
