import { type AuthMethod, RequestError, type StopReason } from "@agentclientprotocol/sdk";
import { SumeruError } from "@sumeru/core";
import type { Connection } from "./connection.ts";

const loginRequired = RequestError.authRequired().code;

export const needsLogin = (error: unknown): boolean => error instanceof RequestError && error.code === loginRequired;

/** Turns whatever a request was rejected with into an error that names the cause. */
export async function explain(error: unknown, connection: Connection, logins: AuthMethod[] = []): Promise<unknown> {
  if (error instanceof SumeruError) return error;
  if (!(error instanceof RequestError)) return connection.closed.aborted ? connection.ended : error;
  if (!needsLogin(error)) return new SumeruError("adapter_error", `${connection.name} failed: ${causeOf(error)}`);
  const ways = logins.map(({ id, name, description }) => `${id} (${description ?? name})`).join(", ");
  return new SumeruError(
    "adapter_error",
    `${connection.name} needs a login: ${causeOf(error)}\n` +
      "Log in with it once as the user that runs Sumeru, or put its API key in the gateway's env." +
      (ways && ` The gateway's authMethod can name one of: ${ways}.`),
  );
}

/** Many agents say only "Internal error", and put the cause in `data`. */
export function causeOf({ message, data }: RequestError): string {
  const fields = Object(data);
  const detail: unknown = fields.details ?? fields.message ?? data;
  if (detail === undefined || detail === null) return message;
  const text = typeof detail === "string" ? detail : JSON.stringify(detail);
  return message === "Internal error" ? text : `${message} ${text}`;
}

/** Why a prompt that stopped for this reason is no finished answer, or null if it is one. */
export function errorOfStop(reason: StopReason, name: string): SumeruError | null {
  switch (reason) {
    case "end_turn":
      return null;
    case "cancelled":
      return new SumeruError("cancelled", `${name} stopped before it had answered. Send a message to go on.`);
    case "max_turn_requests":
      return new SumeruError("max_turns", `${name} reached its own limit on model requests. Send a message to go on.`);
    case "max_tokens":
      return new SumeruError("adapter_error", `${name} reached the model's token limit, so its answer is unfinished.`);
    case "refusal":
      return new SumeruError("adapter_error", `${name} refused to go on with this message, and will not remember it.`);
    default:
      return new SumeruError("adapter_error", `${name} stopped for an unknown reason: ${JSON.stringify(reason)}`);
  }
}
