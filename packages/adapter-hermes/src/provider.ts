import type { AcpSession } from "@sumeru/adapter-acp";
import { SumeruError } from "@sumeru/core";
import type { StoredConversation } from "./database.ts";

/** Given a model, Hermes moves to any provider whose catalogue has that name, even away from a private endpoint. */
export async function refuseOtherProvider(
  { earlierModel }: AcpSession,
  stored: StoredConversation,
  asked: string,
): Promise<void> {
  const { provider, name } = stored.model() ?? {};
  const [earlier] = earlierModel?.current.split(":") ?? [];
  if (!earlierModel || !provider || provider === earlier) return;
  if (asked.endsWith(`:${name}`) && !asked.startsWith(`${earlier}:`)) return;
  // Hermes has stored the move, and would resume with it.
  await earlierModel.set(earlierModel.current);
  throw new SumeruError(
    "adapter_error",
    `For the model ${asked}, Hermes would send the conversation to ${provider} instead of ${earlier}. ` +
      `If that is meant, write ${provider}:${name}. Otherwise set the model in Hermes's config.yaml.`,
  );
}
