import type { IncomingMessage } from "node:http";
import { maxMessageBytes, messageOf, SumeruError } from "@sumeru/core";
import { messageTooLarge } from "../session/messages.ts";
import { checkJsonValues } from "./json-values.ts";

const maxTextBytes = maxMessageBytes + 1024;
/** Some clients escape all that is not ASCII, which at most triples a text. */
const maxBodyBytes = 3 * maxTextBytes;
const backslash = 0x5c;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads a body as JSON whatever its Content-Type, since `curl -d` names a form. It stops as soon as it is too large. */
export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  if (Number(incoming.headers["content-length"]) > maxBodyBytes) throw messageTooLarge();
  const body = await readBody(incoming);
  try {
    const json = utf8.decode(body).trim() || "{}";
    checkJsonValues(json);
    return JSON.parse(json);
  } catch (error) {
    if (error instanceof SumeruError) throw error;
    throw new SumeruError("invalid_json", `The body must be JSON in UTF-8: ${messageOf(error)}`);
  }
}

function readBody(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (incoming.destroyed) throw incoming.errored;
    const chunks: Buffer[] = [];
    let bytes = 0;
    let escapes = 0;
    function take(chunk: Buffer): void {
      chunks.push(chunk);
      bytes += chunk.length;
      for (let at = chunk.indexOf(backslash); at >= 0; at = chunk.indexOf(backslash, at + 1)) escapes++;
      // An escape is at most five bytes longer than what it stands for.
      if (bytes <= maxBodyBytes && bytes - 5 * escapes <= maxTextBytes) return;
      // The socket is left open, for the refusal to be sent on it.
      incoming.off("data", take).pause();
      chunks.length = 0;
      reject(messageTooLarge());
    }
    incoming.on("data", take).on("error", reject);
    incoming.on("end", () => resolve(Buffer.concat(chunks.splice(0))));
  });
}
