import { messageOf } from "@sumeru/core";
import { decode } from "cborg";
import { hashOf } from "../ocas/hash.ts";
import { maxDepth, plainData } from "../ocas/plain-data.ts";
import { logType } from "../ocas/types.ts";
import { invalid, nodePath } from "./format.ts";

/** A node's type and its payload as JSON, if they are what its hash says. */
export function decodeNode(hash: string, bytes: Uint8Array): { type: string; json: string } {
  let node: { type?: unknown; payload?: unknown } | null;
  try {
    node = decode(bytes);
  } catch (error) {
    invalid(`${nodePath(hash)} is not CBOR (${messageOf(error)})`);
  }
  const type = String(node?.type);
  // A log node holds each value three levels down. Whatever the record could not hold changes here, and so fails.
  const payload = plainData(node?.payload, maxDepth + (type === logType.hash ? 3 : 0));
  if (hashOf(type, payload) !== hash) invalid(`${nodePath(hash)} does not match its hash`);
  return { type, json: JSON.stringify(payload) };
}
