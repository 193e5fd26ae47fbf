import { type AnyMessage, type PromptRequest, type PromptResponse, RequestError } from "@agentclientprotocol/sdk";

/** Far above the SDK's own ids, and still a 32-bit integer. */
const firstId = 2 ** 29;

/**
 * Sends `session/prompt`, one at a time, and takes its answer. It is the one request that every message makes, and
 * the SDK's queues would be a twentieth of all that the house spends on a short message.
 */
export class PromptCalls {
  #id = firstId;
  #open: { resolve(response: PromptResponse): void; reject(error: unknown): void } | undefined;

  constructor(
    private readonly write: (message: AnyMessage) => void,
    private readonly closed: AbortSignal,
  ) {
    closed.addEventListener("abort", () => this.#open?.reject(closed.reason));
  }

  send(params: PromptRequest): Promise<PromptResponse> {
    return new Promise((resolve, reject) => {
      this.closed.throwIfAborted();
      this.#open = { resolve, reject };
      this.write({ jsonrpc: "2.0", id: ++this.#id, method: "session/prompt", params });
    });
  }

  /** Says whether this was the answer. */
  takes(message: AnyMessage): boolean {
    const open = this.#open;
    if (!open || "method" in message || message.id !== this.#id) return false;
    this.#open = undefined;
    const { result, error } = message as { result?: PromptResponse; error?: Partial<RequestError> | null };
    if (result !== undefined && error === undefined) open.resolve(result);
    else if (typeof error?.code !== "number" || typeof error.message !== "string") {
      open.reject(RequestError.invalidRequest(message));
    } else open.reject(new RequestError(error.code, error.message, error.data));
    return true;
  }
}
