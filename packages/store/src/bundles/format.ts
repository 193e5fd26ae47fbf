import { createHash } from "node:crypto";
import { SumeruError, shorten } from "@sumeru/core";

export const bundleFormat = 1;

const MiB = 2 ** 20;
export const limits = {
  entryBytes: 256 * MiB,
  unpackedBytes: 8192 * MiB,
  /** Of the entries that are not nodes. */
  otherBytes: 384 * MiB,
  otherEntries: 100,
  openRuns: 1000,
  /** Keys count too. Decoded, a value of one byte takes a hundred. */
  nodeValues: 2_000_000,
  /** Each entry takes one line of it. */
  manifestBytes: (entries: number) => MiB + 256 * entries,
};

export const nodePath = (hash: string): string => `cas/${hash}.bin`;
export const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export function invalid(reason: string, remedy = "Export the session again."): never {
  throw new SumeruError("invalid_bundle", `The bundle is not valid: ${shorten(reason, 500)}. ${remedy}`);
}

export function tooLarge(what: string, limit: number, unit: "bytes" | "values" = "bytes"): never {
  const most = unit === "bytes" ? `${limit / MiB} MiB` : `${limit.toLocaleString("en")} values`;
  throw new SumeruError("too_large", `The bundle is too large: ${shorten(what, 500)} may take at most ${most}.`);
}
