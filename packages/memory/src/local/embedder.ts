import type { Meaning } from "@sumeru/store";
import { z } from "zod";
import type { EmbeddingsSettings } from "../config.ts";
import { post } from "../service.ts";

const longestQuery = 1500;

/**
 * Some models put unrelated texts at a cosine of 0.7 and others near 0, and most see all text in a script that they do
 * not know as alike. The second nearest of these shows what unrelated means for a query.
 */
const strangers = [
  "The ferry to the northern islands leaves at dawn.",
  "Knead the dough until it no longer sticks.",
  "The treaty was signed after a long siege.",
  "Moths are drawn to lamps on warm evenings.",
  "山脚下的梯田到了秋天一片金黄。",
  "把面团揉到不粘手为止",
  "这份条约是在围城之后签订的。",
  "飞蛾为什么会扑向灯光",
];

/** An OpenAI-compatible embeddings endpoint. */
export class Embedder {
  /** Tells its vectors from those of other settings. */
  readonly model: string;
  #strangers: Float32Array[] | undefined;

  constructor(
    private readonly settings: EmbeddingsSettings,
    private readonly signal: AbortSignal,
  ) {
    this.model = `${settings.model} ${settings.textPrefix}`.trim();
  }

  embed(texts: string[], timeoutMs: number): Promise<Float32Array[]> {
    const input = texts.map((text) => this.settings.textPrefix + text);
    return this.#request(input, timeoutMs);
  }

  async meaningOf(query: string, timeoutMs: number): Promise<Omit<Meaning, "withKeywords">> {
    const [[vector = new Float32Array()], others] = await Promise.all([
      this.#request([this.settings.queryPrefix + query.slice(0, longestQuery).toWellFormed()], timeoutMs),
      this.#strangers ?? this.embed(strangers, timeoutMs),
    ]);
    this.#strangers = others;
    const cosines = others.map((other) => dot(vector, other)).sort((a, b) => b - a);
    return { model: this.model, vector, baseline: Math.min(0.95, cosines[1] ?? 0) };
  }

  async #request(input: string[], timeoutMs: number): Promise<Float32Array[]> {
    const { baseUrl, model, apiKeyEnv } = this.settings;
    const item = z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) });
    const reply = z.object({ data: z.array(item).length(input.length) });
    const service = { name: "The embeddings endpoint", apiKeyEnv, signal: this.signal };
    const { data } = await post(service, `${baseUrl}/embeddings`, { body: { model, input }, reply, timeoutMs });
    return data
      .sort((a, b) => a.index - b.index)
      .map(({ embedding }) => {
        const length = Math.hypot(...embedding) || 1;
        return Float32Array.from(embedding, (value) => value / length);
      });
  }
}

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
