/** A file to upload. A browser takes the first two kinds. */
export type Upload = Blob | Uint8Array | AsyncIterable<Uint8Array>;

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | Upload;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  header(name: string): string | null;
  /** Leaving the loop early closes the connection. */
  body: AsyncIterable<Uint8Array>;
}

/** The little of HTTP that the client needs, so that a program can spare itself the loading of `fetch`. */
export type Transport = (url: string, request: HttpRequest) => Promise<HttpReply>;

export const fetchTransport: Transport = async (url, request) => {
  // A redirect would turn a POST into a GET.
  const response = await fetch(url, { ...request, duplex: "half", redirect: "manual" } as RequestInit);
  return { status: response.status, header: (name) => response.headers.get(name), body: chunksOf(response.body) };
};

/** Safari cannot iterate over a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array> | null): AsyncGenerator<Uint8Array> {
  if (!stream) return;
  const reader = stream.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

export async function textOf(body: AsyncIterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of body) text += decoder.decode(chunk, { stream: true });
  return text + decoder.decode();
}

/** The same body, whose failure is the one that `fail` throws. */
export async function* failingAs(fail: (cause: unknown) => unknown, body: HttpReply["body"]): HttpReply["body"] {
  try {
    yield* body;
  } catch (error) {
    await fail(error);
  }
}
