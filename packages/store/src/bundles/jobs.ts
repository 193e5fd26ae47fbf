// What the bundle thread does. Each job answers through a port: first with a summary, then with the bulk.
import { pipeline, Readable } from "node:stream";
import type { MessagePort } from "node:worker_threads";
import { createGzip } from "node:zlib";
import { type ExportFormat, SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { readRecord } from "../database/open.ts";
import { readLog, type Snapshot } from "../log/read.ts";
import { receive, send } from "../threads/channel.ts";
import { atifOf } from "./atif.ts";
import { planImport } from "./import-plan.ts";
import { markdownHeading, markdownOf } from "./markdown.ts";
import { readBundle } from "./read.ts";
import { bundleOf } from "./write.ts";

const chunkBytes = 256 * 1024;

export function bundleJobs(dataDir: string) {
  const db = readRecord(dataDir);

  /** Once the bundle is found sound, whose it is. Then the plan and its batches. */
  async function* planned(upload: AsyncIterable<Uint8Array>) {
    const bundle = await readBundle(upload);
    try {
      yield bundle.session;
      yield* planImport(db, bundle);
    } finally {
      bundle.close();
    }
  }

  return {
    export: (session: Snapshot, format: ExportFormat, port: MessagePort) => send(port, exported(db, session, format)),
    import: (upload: MessagePort, port: MessagePort) => send(port, planned(receive(upload))),
  };
}

/** The number of nodes, then the file's bytes. */
async function* exported(db: Connection, session: Snapshot, format: ExportFormat) {
  if (format === "bundle") {
    const { nodes, tar } = bundleOf(db, session);
    yield nodes;
    const gzip = createGzip({ level: 3, chunkSize: chunkBytes });
    // A failure reaches the reader through `gzip`.
    yield* pipeline(Readable.from(inChunks(tar), { objectMode: false }), gzip, () => {});
  } else if (format === "atif" && session.turns === 0) {
    throw new SumeruError("invalid_request", "The session has no turns yet, and ATIF needs at least one step.");
  } else {
    yield session.turns;
    yield* inChunks(format === "atif" ? atifOf(session, readLog(db, session)) : markdown(db, session));
  }
}

function* markdown(db: Connection, session: Snapshot): Generator<string> {
  yield markdownHeading(session);
  for (const event of readLog(db, session)) yield markdownOf(event);
}

/** Joins small pieces, since each chunk costs a trip to another thread. */
function* inChunks(pieces: Iterable<Uint8Array | string>): Generator<Buffer> {
  const held: Uint8Array[] = [];
  let bytes = 0;
  for (const piece of pieces) {
    held.push(typeof piece === "string" ? Buffer.from(piece) : piece);
    bytes += piece.length;
    if (bytes < chunkBytes) continue;
    yield Buffer.concat(held.splice(0));
    bytes = 0;
  }
  yield Buffer.concat(held);
}
