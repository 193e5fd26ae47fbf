import { type HttpReply, textOf } from "./transport.ts";

/** A file on its way. Read it once: by `body`, `blob` or `text`. */
export interface Download {
  fileName: string;
  /** Its size, if the house knows that beforehand. */
  bytes: number | null;
  body: AsyncIterable<Uint8Array>;
  blob(): Promise<Blob>;
  text(): Promise<string>;
}

export function downloadOf({ header, body }: HttpReply): Download {
  const length = header("content-length");
  return {
    fileName: decodeURIComponent(/filename="([^"]*)"/.exec(header("content-disposition") ?? "")?.[1] ?? ""),
    bytes: length === null ? null : Number(length),
    body,
    text: () => textOf(body),
    async blob() {
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      for await (const chunk of body) chunks.push(chunk as Uint8Array<ArrayBuffer>);
      return new Blob(chunks, { type: header("content-type") ?? "" });
    },
  };
}
