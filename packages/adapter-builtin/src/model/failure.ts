import { messageOf, SumeruError } from "@sumeru/core";
import type { Config } from "../config.ts";

const longestWaitMs = 60_000;
/** There is no common code for it, only each provider's words. */
const saysContextIsFull =
  /context[ _](length|size|window)|(prompt|input) is too long|prompt exceeds max length|超过最大长度|上下文长度|maximum prompt length|input token count|reduce the length of the messages|model token limit|range of input length/i;
/** A wrong address does not mend itself. */
const saysAddressIsWrong = /ECONNREFUSED|ENOTFOUND|certificate|SSL|Invalid URL/i;

export class ContextFull extends SumeruError {
  constructor(cause: string) {
    const wayOut = "Send a shorter message, or give the model a larger context.";
    super("adapter_error", `The message and the instructions do not fit the model's context (${cause}). ${wayOut}`);
  }
}

/** What a server said against a request: with a status, or in the middle of a stream. */
export class Refusal extends Error {
  readonly status: number | null;
  readonly code: unknown;

  constructor(
    body: string,
    status?: number,
    readonly retryAfter?: string,
  ) {
    const reason = reasonIn(body);
    const { message = reason, code } = Object(reason);
    super([status, typeof message === "string" ? message : JSON.stringify(message)].filter(Boolean).join(" "));
    this.code = code;
    // In a stream the status, if any, is the code.
    this.status = status ?? (Number(code) >= 300 && Number(code) < 600 ? Number(code) : null);
  }
}

/** Servers differ in where they put it. Gemini sends a list. */
function reasonIn(body: string): unknown {
  try {
    const [reply] = [JSON.parse(body)].flat();
    return reply.error ?? reply;
  } catch {
    return body;
  }
}

const statusOf = (error: unknown): number | null => (error instanceof Refusal ? error.status : null);

/** A name with several addresses fails once for each. */
const causeOf = (error: unknown): string => messageOf(error instanceof AggregateError ? error.errors[0] : error);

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
  if (error instanceof Refusal && error.code === "insufficient_quota") return null;

  const asked = error instanceof Refusal ? error.retryAfter : null;
  const askedMs = asked ? (/^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) : Number.NaN;
  if (askedMs > longestWaitMs) return null;
  if (!Number.isNaN(askedMs)) return Math.max(0, askedMs);
  return Math.min(500 * 2 ** attempt, longestWaitMs) * (0.75 + Math.random() / 4);
}
