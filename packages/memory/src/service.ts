import { messageOf, SumeruError } from "@sumeru/core";
import { z } from "zod";

/** A service that memory depends on has failed. There is no status if it did not answer. */
export class ServiceError extends SumeruError {
  constructor(
    readonly fault: string,
    readonly status?: number,
    answer?: string,
  ) {
    super("memory_unavailable", answer ? `${fault}: ${answer}` : fault);
  }
}

/** For the log, which holds no message text. A service's answer may quote what it was sent. */
export const faultOf = (error: unknown): string => (error instanceof ServiceError ? error.fault : messageOf(error));

interface Service {
  /** For messages. */
  name: string;
  apiKeyEnv?: string;
  /** Aborted when the house stops. */
  signal: AbortSignal;
}

export async function post<Value>(
  { name, apiKeyEnv, signal }: Service,
  url: string,
  { body, reply, timeoutMs }: { body: object; reply: z.ZodType<Value>; timeoutMs: number },
): Promise<Value> {
  const stopped = new AbortController();
  const stop = () =>
    stopped.abort(new Error(signal.aborted ? "the house is stopping" : `it took over ${timeoutMs} ms`));
  const timer = setTimeout(stop, signal.aborted ? 0 : timeoutMs);
  signal.addEventListener("abort", stop);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(apiKeyEnv && { authorization: `Bearer ${process.env[apiKeyEnv]}` }),
      },
      body: JSON.stringify(body),
      signal: stopped.signal,
    });
    if (!response.ok) {
      const text = (await response.text()).slice(0, 300);
      throw new ServiceError(`${name} answered ${response.status} at ${url}`, response.status, text);
    }
    return reply.parse(await response.json());
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    const cause =
      error instanceof z.ZodError ? z.prettifyError(error).slice(0, 300) : messageOf((error as Error).cause ?? error);
    throw new ServiceError(`${name} gave no usable answer at ${url}: ${cause}`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
