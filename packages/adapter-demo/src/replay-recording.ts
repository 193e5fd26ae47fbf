import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { StoredEvent } from "@sumeru/core";
import { readBundle } from "@sumeru/store/bundle";

/** A run's events from the moment that it started: for a message, its user turn. */
export type RecordedRun = StoredEvent[];

interface Exchange {
  message: string;
  answer: RecordedRun;
  /** The runs that the agent began by itself before the next message. */
  unprompted: RecordedRun[];
}

const loaded = new Map<string, { version: string; recording: Promise<Exchange[]> }>();

/** All sessions share one copy, until the file changes. */
export async function loadRecording(file: string): Promise<Exchange[]> {
  const { ino, size, mtimeMs } = await stat(file);
  const version = `${ino} ${size} ${mtimeMs}`;
  const known = loaded.get(file);
  const recording = known?.version === version ? known.recording : read(file);
  loaded.set(file, { version, recording });
  return recording;
}

async function read(file: string): Promise<Exchange[]> {
  const bundle = await readBundle(createReadStream(file));
  const exchanges: Exchange[] = [];
  const runs = new Map<string, RecordedRun>();
  try {
    for (const event of bundle.events()) {
      const run = [event];
      if (event.event === "turn" && event.value.role === "user") {
        exchanges.push({ message: event.value.content, answer: run, unprompted: [] });
        runs.set(event.runId, run);
      } else if (event.event === "run" && event.value.origin === "agent") {
        exchanges.at(-1)?.unprompted.push(run);
        runs.set(event.runId, run);
      } else {
        runs.get(event.runId)?.push(event);
      }
    }
  } finally {
    bundle.close();
  }
  return exchanges;
}
