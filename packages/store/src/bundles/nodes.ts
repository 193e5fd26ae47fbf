import { messageOf } from "@sumeru/core";
import { decode, Tokenizer } from "cborg";
import { hashOf } from "../ocas/hash.ts";
import { maxDepth, plainData } from "../ocas/plain-data.ts";
import { logType } from "../ocas/types.ts";
import { invalid, limits, nodePath, tooLarge } from "./format.ts";

/** A node's type and its payload as JSON, if they are what its hash says. */
export function decodeNode(hash: string, bytes: Uint8Array): { type: string; json: string } {
  if (hasTooManyValues(bytes)) tooLarge(nodePath(hash), limits.nodeValues, "values");
  let node: { type?: unknown; payload?: unknown } | null;
  try {
    node = decode(bytes);
  } catch (error) {
    invalid(`${nodePath(hash)} is not CBOR (${messageOf(error)})`);
  }
  const type = typeof node?.type === "string" ? node.type : "";
  // A log node holds each value three levels down. Whatever the record could not hold changes here, and so fails.
  const payload = plainData(node?.payload, maxDepth + (type === logType.hash ? 3 : 0));
  if (hashOf(type, payload) !== hash) invalid(`${nodePath(hash)} does not match its hash`);
  return { type, json: JSON.stringify(payload) };
}

function hasTooManyValues(bytes: Uint8Array): boolean {
  if (bytes.length <= limits.nodeValues) return false;
  const tokens = new Tokenizer(bytes, { allowBigInt: true });
  try {
    for (let values = 0; values < limits.nodeValues && !tokens.done(); values++) tokens.next();
    return !tokens.done();
  } catch {
    // The decoder says what is wrong with it.
    return false;
  }
}
