// Ollama drops the oldest messages of a conversation that is too long for it, and says nothing. Its context is also
// small by default. Only its own API tells how small.
import type { Api } from "./api.ts";

export const ollamaFingerprint = "fp_ollama";

/** The origins on another port than Ollama's own, which have shown its fingerprint. */
const recognised = new Set<string>();

export const recogniseOllama = ({ base }: Api): void => void recognised.add(base.origin);

/** Undefined for another server, and for a version or a model that does not say. */
export async function ollamaContext(api: Api, model: string): Promise<number | undefined> {
  if (api.base.port !== "11434" && !recognised.has(api.base.origin)) return undefined;
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const loaded = async () => {
    const { models } = await api.json<{ models: { name: string; context_length?: number }[] }>("../api/ps");
    return models.find(({ name }) => names.includes(name.toLowerCase()));
  };
  // Without a prompt, this only loads the model.
  const load = () => api.json("../api/generate", { model, stream: false }).then(loaded);
  try {
    return ((await loaded()) ?? (await load()))?.context_length || undefined;
  } catch {
    // If it matters, the request that follows fails too, and is explained.
    return undefined;
  }
}
