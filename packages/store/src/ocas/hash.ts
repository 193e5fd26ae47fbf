import { encode, rfc8949EncodeOptions } from "cborg";
import xxhash from "xxhash-wasm";

const digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const { create64 } = await xxhash();
// WebAssembly memory never shrinks, so a large payload goes through it in pieces.
const pieceBytes = 32 * 1024;

export const toCbor = (value: unknown): Uint8Array => encode(value, rfc8949EncodeOptions);

/** An OCAS address: XXH64 of the type and the payload's deterministic CBOR, in Crockford Base32. */
export function hashOf(type: string, payload: unknown): string {
  const bytes = toCbor(payload);
  const hasher = create64().update(type);
  for (let at = 0; at < bytes.length; at += pieceBytes) hasher.update(bytes.subarray(at, at + pieceBytes));
  const base32 = hasher.digest().toString(32).padStart(13, "0");
  return Array.from(base32, (digit) => digits[Number.parseInt(digit, 32)]).join("");
}
