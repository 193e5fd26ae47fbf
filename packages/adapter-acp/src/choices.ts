import { RequestError } from "@agentclientprotocol/sdk";
import { SumeruError } from "@sumeru/core";
import type { Connection } from "./connection.ts";
import { causeOf, needsLogin } from "./failure.ts";
import type { Opened } from "./opening.ts";

export interface Choice {
  current: string;
  offered: string[];
  set(value: string): Promise<unknown>;
}

/** From before session config options. It has left the protocol, but Gemini CLI and Hermes offer nothing else. */
interface Models {
  currentModelId: string;
  availableModels: { modelId: string }[];
}

/** Sets a session's model or mode, in whichever way the agent offers. If that changed it, gives the choice as it was. */
export async function choose(
  connection: Connection,
  opened: Opened,
  key: "model" | "mode",
  value: string | undefined,
): Promise<Choice | undefined> {
  if (value === undefined) return undefined;
  const choice = choiceOf(connection, opened, key);
  const refuse = (why: string) =>
    new SumeruError("adapter_error", `${connection.name} does not take the ${key} ${JSON.stringify(value)}. ${why}`);
  if (!choice) throw refuse(`It offers no choice of ${key} over ACP: set it in the agent's own command or settings.`);
  if (choice.current === value) return undefined;
  const offers = `It offers: ${choice.offered.join(", ")}`;
  // A list of models is often just a sample. A list of modes is whole, and some agents ignore a wrong one.
  if (key === "mode" && !choice.offered.includes(value)) throw refuse(offers);
  try {
    await choice.set(value);
    return choice;
  } catch (error) {
    throw error instanceof RequestError && !needsLogin(error) ? refuse(`${causeOf(error)}\n${offers}`) : error;
  }
}

function choiceOf({ agent }: Connection, opened: Opened & { models?: Models }, key: string): Choice | undefined {
  const { sessionId, configOptions, modes, models } = opened;
  const option = configOptions?.find(({ category, id }) => (category ?? id) === key);
  if (option?.type === "select") {
    return {
      current: option.currentValue,
      offered: option.options.flatMap((entry) => ("group" in entry ? entry.options : entry)).map(({ value }) => value),
      set: (value) => agent.request("session/set_config_option", { sessionId, configId: option.id, value }),
    };
  }
  if (key === "mode" && modes) {
    return {
      current: modes.currentModeId,
      offered: modes.availableModes.map(({ id }) => id),
      set: (modeId) => agent.request("session/set_mode", { sessionId, modeId }),
    };
  }
  if (key === "model" && models) {
    return {
      current: models.currentModelId,
      offered: models.availableModels.map(({ modelId }) => modelId),
      set: (modelId) => agent.request("session/set_model", { sessionId, modelId }),
    };
  }
  return undefined;
}
