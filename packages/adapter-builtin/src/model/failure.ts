import { messageOf, SumeruError } from "@sumeru/core";
import { APIError } from "openai";
import type { Config } from "../config.ts";

const longestWaitMs = 60_000;
/** There is no common code for it, only each provider's words. */
const saysContextIsFull =
  /context[ _](length|size|window)|prompt is too long|maximum prompt length|input token count|reduce the length of the messages|model token limit|range of input length/i;
/** A wrong address does not mend itself. */
const saysAddressIsWrong = /ECONNREFUSED|ENOTFOUND|certificate|SSL|Invalid URL/i;

export class ContextFull extends SumeruError {
  constructor(cause: string) {
    const wayOut = "Send a shorter message, or give the model a larger context.";
    super("adapter_error", `The message and the instructions do not fit the model's context (${cause}). ${wayOut}`);
  }
}

/** An error in the middle of a stream has its status, if any, as its code. */
function statusOf(error: unknown): number | null {
  const status = error instanceof APIError ? (error.status ?? Number(error.code)) : 0;
  return status >= 300 && status < 600 ? status : null;
}

/** The innermost cause says most: the library says only that the connection failed. */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error && error.cause ? causeOf(error.cause) : messageOf(error);
}

/** An error that names the setting to look at. */
export function explain(error: unknown, { baseUrl, model, apiKeyEnv }: Config, key: string | undefined): SumeruError {
  if (error instanceof SumeruError) return error;
  const status = statusOf(error);
  // The house masks only variables that are named like a secret, and some servers repeat the key that they refuse.
  const said = key && key.length >= 8 ? causeOf(error).replaceAll(key, `[secret:${apiKeyEnv}]`) : causeOf(error);
  const cause = said.trim().replace(/\.$/, "").slice(0, 500).toWellFormed();
  if (status === 413 || (status !== 429 && saysContextIsFull.test(cause))) return new ContextFull(cause);

  let wayOut = "";
  if (status === 401 || status === 403 || /api.?key/i.test(cause)) {
    wayOut = apiKeyEnv
      ? `Check the key in ${apiKeyEnv}, which apiKeyEnv names.`
      : "Set apiKeyEnv to the key's variable.";
  } else if (
    (status && status < 400) ||
    status === 404 ||
    status === 405 ||
    /model.*(not exist|not found|not a valid)|invalid model/i.test(cause)
  ) {
    wayOut = `Check model (${model}) and baseUrl, which often ends in /v1.`;
  } else if (!status) {
    wayOut = "Check baseUrl, and that its server is running.";
  }
  return new SumeruError("adapter_error", `The model at ${new URL(baseUrl).host} failed: ${cause}. ${wayOut}`.trim());
}

/** How long to wait before the next try, or null if that would not help. */
export function retryDelay(error: unknown, attempt: number): number | null {
  const status = statusOf(error);
  if (error instanceof SumeruError) return null;
  if (status ? status < 500 && status !== 408 && status !== 429 : saysAddressIsWrong.test(causeOf(error))) return null;
  // OpenAI's 429 for an account that has no credit.
  if (error instanceof APIError && error.code === "insufficient_quota") return null;

  const asked = error instanceof APIError ? error.headers?.get("retry-after") : null;
  const askedMs = asked ? (/^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) : Number.NaN;
  if (askedMs > longestWaitMs) return null;
  if (!Number.isNaN(askedMs)) return Math.max(0, askedMs);
  return Math.min(500 * 2 ** attempt, longestWaitMs) * (0.75 + Math.random() / 4);
}
