import { createWriteStream, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Download } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";
import { removeOnExit } from "../remove-on-exit.ts";
import { size } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { safe } from "../terminal/safe-text.ts";

interface Destination {
  /** A file, a folder, or `-` for stdout. */
  output: string;
  /** The file's name in a folder. */
  name: string;
  isText?: boolean;
  force?: boolean;
  json?: boolean;
}

/** Saves a download, and prints where. */
export async function saveDownload(start: () => Promise<Download>, destination: Destination): Promise<void> {
  const { output, name, isText, force, json } = destination;
  if (output === "-" && stdout.isTerminal) {
    if (!isText) throw new CommandError("This file is binary. Name a file, or redirect stdout.", "usage");
    return stdout.write(safe(await (await start()).text()));
  }
  const isFolder = output.endsWith("/") || statSync(output, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(output, name) : output;
  const write = output === "-" ? toStdout : writerOf(file, force);

  const { body, bytes: total } = await withProgress("Preparing", start);
  const bytes = await withProgress("Saving", (bar) => write(bar.counting(body)).then(() => bar.done), {
    total,
    unit: "bytes",
  });
  if (output === "-") return;
  if (json) return stdout.json({ file, bytes });
  note(`Saved ${size(bytes)}.`);
  stdout.line(file);
}

type Writer = (chunks: AsyncIterable<Uint8Array>) => Promise<void>;

const toStdout: Writer = (chunks) => pipeline(chunks, process.stdout, { end: false });

function writerOf(file: string, force: boolean | undefined): Writer {
  if (!statSync(dirname(file), { throwIfNoEntry: false })) {
    throw new CommandError(`The folder ${dirname(file)} does not exist. Create it, or name another.`, "usage");
  }
  const existing = statSync(file, { throwIfNoEntry: false });
  // A rename would replace a device or a pipe.
  if (existing && !existing.isFile()) return (chunks) => pipeline(chunks, createWriteStream(file));
  if (existing && !force) throw new CommandError(`${file} exists. Name another file, or replace it with --force.`);

  // The file gets its name only when it is whole and on disk, so that half is never taken for all.
  return async (chunks) => {
    const partial = join(dirname(file), `.${basename(file)}.${process.pid}.partial`);
    removeOnExit(partial);
    await pipeline(chunks, createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true }));
    renameSync(partial, file);
  };
}
