/** Deeper values would overflow the stack of an encoder, here or in a client. */
export const maxDepth = 64;

/**
 * A copy of a value that JSON and CBOR both give back unchanged, whatever an agent put in it.
 * It follows `JSON.stringify`, but a lone surrogate becomes U+FFFD, and a part that is nested too deeply becomes text.
 */
export function plainData(value: unknown, depth = maxDepth, ancestors: unknown[] = []): unknown {
  if (typeof value === "string") return value.toWellFormed();
  // Adding zero turns -0, which CBOR keeps and JSON does not, into 0.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value === "boolean") return value;
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (ancestors.length >= depth || ancestors.includes(value)) return asText(value);

  const path = [...ancestors, value];
  if (Array.isArray(value)) return Array.from(value, (item) => plainData(item, depth, path));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => [key.toWellFormed(), plainData(item, depth, path)]),
  );
}

function asText(value: object): string {
  try {
    return JSON.stringify(value);
  } catch {
    return "[nested too deeply to record]";
  }
}
