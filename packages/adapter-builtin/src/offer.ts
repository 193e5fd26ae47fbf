// What `sumeru init` can offer of the built-in agent.
import { SetupError } from "@sumeru/core";
import { z } from "zod";
import { type Config, configSchema } from "./config.ts";
import { keyFault } from "./key.ts";
import { Api } from "./model/api.ts";
import { explain } from "./model/failure.ts";

export type Endpoint = Pick<Config, "baseUrl" | "model" | "apiKeyEnv">;

/** By gateway name. */
const providers: Record<string, Required<Endpoint>> = {
  deepseek: { baseUrl: "https://api.deepseek.com", model: "deepseek-flash", apiKeyEnv: "DEEPSEEK_API_KEY" },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", model: "openrouter/auto", apiKeyEnv: "OPENROUTER_API_KEY" },
  qwen: {
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    model: "qwen-plus",
    apiKeyEnv: "DASHSCOPE_API_KEY",
  },
  openai: { baseUrl: "https://api.openai.com/v1", model: "gpt-5.5", apiKeyEnv: "OPENAI_API_KEY" },
};

/** The providers whose keys are in this environment, by gateway name. None is contacted. */
export function providersWithKeys(env: Record<string, string | undefined>): [string, Required<Endpoint>][] {
  // With one of these, OPENAI_API_KEY holds some other provider's key, which must not go to OpenAI.
  const isRedirected = [env.OPENAI_BASE_URL, env.OPENAI_API_BASE].some(
    (url) => url && !url.includes("//api.openai.com/"),
  );
  return Object.entries(providers).filter(
    ([name, { apiKeyEnv }]) => env[apiKeyEnv]?.trim() && !(name === "openai" && isRedirected),
  );
}

/** Fills in what was not given: from what is known of that provider, or else from the endpoint's list of models. */
export async function completeEndpoint(
  given: Partial<Endpoint>,
  env: Record<string, string>,
): Promise<Endpoint | undefined> {
  if (!given.baseUrl) {
    if (given.model || given.apiKeyEnv) throw new SetupError("--model and --api-key-env need --base-url.");
    return undefined;
  }
  const { data: config, error } = configSchema.safeParse({
    baseUrl: given.baseUrl,
    apiKeyEnv: given.apiKeyEnv,
    model: "any",
  });
  if (!config) throw new SetupError(z.prettifyError(error));
  const { baseUrl } = config;
  const known = Object.values(providers).find((each) => new URL(each.baseUrl).origin === new URL(baseUrl).origin);
  const apiKeyEnv = given.apiKeyEnv ?? known?.apiKeyEnv;
  const model = given.model ?? known?.model ?? (await onlyModel(config, env));
  return { baseUrl, model, ...(apiKeyEnv && { apiKeyEnv }) };
}

async function onlyModel(config: Config, env: Record<string, string>): Promise<string> {
  const fault = keyFault(config, env);
  if (fault) throw new SetupError(fault);
  const api = new Api(config, env, AbortSignal.timeout(10_000));
  const { data } = await api.json<{ data?: { id: string }[] | null }>("models").catch((error) => {
    const cause = explain(error, config, api.key).message;
    throw new SetupError(`Cannot list the models, so name one with --model. ${cause}`);
  });
  const [first, ...others] = (data ?? []).map(({ id }) => id);
  if (first && others.length === 0) return first;
  const choice = first ? `It has ${[first, ...others].slice(0, 20).join(", ")}` : "It lists none";
  throw new SetupError(`Name the endpoint's model with --model. ${choice}.`);
}
