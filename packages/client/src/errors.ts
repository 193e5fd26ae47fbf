import { messageOf, SumeruError } from "@sumeru/core";

/** These failures come before a byte of the request has left. */
const unsentCodes = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH", "EADDRNOTAVAIL"];

/** No house answered: the network failed, or something else replied, such as a proxy. */
export class ConnectionError extends Error {
  override name = "ConnectionError";
  readonly url: string;
  /** The HTTP status, when something other than a house replied. */
  readonly status: number | undefined;
  /** The request surely did not reach a house. A browser cannot tell, so there it is false. */
  readonly unsent: boolean;

  constructor(url: string, failure: { status: number } | { cause: unknown }) {
    const cause = "cause" in failure ? rootCause(failure.cause) : undefined;
    const code = (cause as { code?: string } | undefined)?.code ?? "";
    super(
      "status" in failure
        ? `${url} gave a reply that is not Sumeru's (HTTP ${failure.status}). Check the URL, and any proxy in between.`
        : `No answer from ${url}: ${messageOf(cause) || code}`,
      { cause },
    );
    this.url = url;
    this.status = "status" in failure ? failure.status : undefined;
    this.unsent = unsentCodes.includes(code);
  }

  /** Trying again may help. A proxy says with these statuses that the house behind it is away. */
  get transient(): boolean {
    return this.status === undefined || [502, 503, 504].includes(this.status);
  }
}

/** The request surely did not reach its house: nothing listens, or the node in front has no way to it. */
export function isUnsent(error: unknown): boolean {
  return error instanceof ConnectionError
    ? error.unsent
    : error instanceof SumeruError && error.code === "node_unavailable";
}

/** fetch wraps every failure in "fetch failed". */
function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}
