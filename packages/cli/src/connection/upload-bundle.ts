import { createReadStream, openSync, statSync } from "node:fs";
import { type Session, type SumeruClient, SumeruError } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";
import { withProgress } from "../terminal/progress.ts";

/** Imports a file, or stdin for `-`. */
export async function uploadBundle(client: SumeruClient, file: string): Promise<Session> {
  const stats = file === "-" ? null : statSync(file, { throwIfNoEntry: false });
  if (stats === undefined) throw new CommandError(`There is no file ${file}.`, "notFound");
  if (stats?.isDirectory()) throw new CommandError(`${file} is a folder. Name the bundles in it.`, "usage");
  // Opened now, or a file that cannot be read would pass for a lost connection.
  const source = stats ? createReadStream(file, { fd: openSync(file, "r") }) : process.stdin;
  // A stream cannot be sent twice, so this finds a house that answers first.
  await client.instance();
  return withProgress(`Importing ${file}`, (progress) => client.import(progress.counting(source)), {
    total: stats?.size,
    unit: "bytes",
  }).catch((error: unknown) => {
    throw error instanceof SumeruError ? new SumeruError(error.code, `${file}: ${error.message}`) : error;
  });
}
