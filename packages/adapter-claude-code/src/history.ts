// Claude Code's own history: one transcript a session, as projects/FOLDER/SESSION.jsonl.
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { lineSplitter } from "@sumeru/adapter-kit";
import { type History, isAbandoned, type PastConversation } from "@sumeru/core";
import { placesOf } from "./home.ts";
import { Transcript } from "./transcript.ts";

export default {
  folder: (env) => placesOf({ cwd: process.cwd(), env, wrapper: [], ledger: "" }).configDir,
  items: (folder) =>
    namesIn(join(folder, "projects"))
      .flatMap(namesIn)
      .filter((file) => file.endsWith(".jsonl"))
      .flatMap((file) => {
        const stats = statSync(file, { throwIfNoEntry: false });
        return stats?.isFile() ? { file, stats } : [];
      })
      .sort((a, b) => a.stats.birthtimeMs - b.stats.birthtimeMs)
      .map(({ file, stats: { size, mtimeMs } }) => {
        const hasEnded = isAbandoned(mtimeMs);
        return { key: file, version: `${size} ${mtimeMs} ${hasEnded}`, read: () => readTranscript(file, hasEnded) };
      }),
} satisfies History;

const namesIn = (folder: string): string[] =>
  existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).map((name) => join(folder, name)) : [];

/** Most of a transcript is copies of the model's requests, which need no parsing. */
const mayBeSaid = /"type": ?"(user|assistant|queued_command)"/;

/** Unless the transcript `hasEnded`, a last response that may still grow is left for the next reading. */
export async function readTranscript(file: string, hasEnded: boolean): Promise<PastConversation[]> {
  const transcript = new Transcript(basename(file, ".jsonl"));
  const split = lineSplitter(() => {
    throw new Error("It has a line of more than 64 MiB.");
  });
  function take(piece: string): void {
    for (const line of split(piece)) if (mayBeSaid.test(line)) transcript.add(line);
  }
  for await (const piece of createReadStream(file, { encoding: "utf8", highWaterMark: 2 ** 18 })) take(piece);
  take("\n");
  return transcript.conversations(hasEnded);
}
