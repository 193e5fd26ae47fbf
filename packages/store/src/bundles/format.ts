import { createHash } from "node:crypto";
import { SumeruError } from "@sumeru/core";

export const bundleFormat = 1;

const MiB = 2 ** 20;
export const limits = {
  entryBytes: 256 * MiB,
  unpackedBytes: 8192 * MiB,
  /** Of the entries that are not nodes. */
  otherBytes: 384 * MiB,
  otherEntries: 100,
  openRuns: 1000,
};

export const nodePath = (hash: string): string => `cas/${hash}.bin`;
export const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export function invalid(reason: string, remedy = "Export the session again."): never {
  throw new SumeruError("invalid_bundle", `The bundle is not valid: ${reason}. ${remedy}`);
}

export function tooLarge(what: string, limit: number): never {
  throw new SumeruError("too_large", `The bundle is too large: ${what} may take at most ${limit / MiB} MiB.`);
}
