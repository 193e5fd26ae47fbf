import { encode } from "cborg";
import xxhash from "xxhash-wasm";

const digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const { create64, h64Raw, h64ToString } = await xxhash();
// WebAssembly memory never shrinks, so a large payload goes through it in pieces.
const pieceBytes = 32 * 1024;
const piece = Buffer.alloc(pieceBytes);

/** For JSON data, whose keys are text, the library's own order of keys is RFC 8949's, and is found quicker. */
export const toCbor = (value: unknown): Uint8Array => encode(value);

/** For a short text. */
export const checksum = h64ToString;

/** An OCAS address: XXH64 of the type and the payload's deterministic CBOR, in Crockford Base32. */
export function hashOf(type: string, payload: unknown): string {
  const digest = digestOf(type, toCbor(payload));
  // Two parts that each fit a number: 20 bits make 4 digits, and the other 44 make 9.
  return base32(Number(digest >> 20n), 9) + base32(Number(digest & 0xfffffn), 4);
}

function digestOf(type: string, bytes: Uint8Array): bigint {
  if (Buffer.byteLength(type) + bytes.length <= pieceBytes) {
    const start = piece.write(type);
    piece.set(bytes, start);
    return h64Raw(piece.subarray(0, start + bytes.length));
  }
  const hasher = create64().update(type);
  for (let at = 0; at < bytes.length; at += pieceBytes) hasher.update(bytes.subarray(at, at + pieceBytes));
  return hasher.digest();
}

function base32(value: number, length: number): string {
  let text = "";
  for (let rest = value; text.length < length; rest = Math.floor(rest / 32)) text = digits[rest % 32] + text;
  return text;
}
