import { once } from "node:events";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Exchange, type Sent, sent } from "./exchange.ts";

/**
 * Streams a file to the caller. A source that fails before its first byte is an error like any other. After that,
 * the connection is cut, so that half is never taken for all.
 */
export async function download(
  { response }: Exchange,
  body: Readable,
  fileName: string,
  headers: Record<string, string | number>,
): Promise<Sent> {
  await once(body, "readable");
  response.writeHead(200, {
    ...headers,
    "Content-Disposition": `attachment; filename="${encodeURIComponent(fileName)}"`,
    "Cache-Control": "no-store",
  });
  await pipeline(body, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
  return sent;
}
