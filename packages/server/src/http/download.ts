import { once } from "node:events";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { HttpContext } from "./route.ts";

/**
 * Streams a file to the caller. A source that fails before its first byte is an error like any other. After that,
 * the connection is cut, so that half is never taken for all.
 */
export async function download(
  { env: { outgoing } }: HttpContext,
  body: Readable,
  fileName: string,
  headers: Record<string, string | number>,
): Promise<Response> {
  await once(body, "readable");
  outgoing.writeHead(200, {
    ...headers,
    "Content-Disposition": `attachment; filename="${encodeURIComponent(fileName)}"`,
    "Cache-Control": "no-store",
  });
  await pipeline(body, outgoing).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
  return RESPONSE_ALREADY_SENT;
}
