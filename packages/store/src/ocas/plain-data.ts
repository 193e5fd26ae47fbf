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

  ancestors.push(value);
  const copy = Array.isArray(value)
    ? Array.from(value, (item) => plainData(item, depth, ancestors))
    : plainObject(value as Record<string, unknown>, depth, ancestors);
  ancestors.pop();
  return copy;
}

function plainObject(value: Record<string, unknown>, depth: number, ancestors: unknown[]): object {
  let copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    if (value[key] === undefined) continue;
    const item = plainData(value[key], depth, ancestors);
    // An assignment to this key would set the prototype.
    if (key === "__proto__") copy = { ...copy, [key]: item };
    else copy[key.toWellFormed()] = item;
  }
  return copy;
}

function asText(value: object): string {
  try {
    return JSON.stringify(value);
  } catch {
    return "[nested too deeply to record]";
  }
}
