import { createHash } from "node:crypto";
import type { StoredEvent } from "@sumeru/core";
import { Header } from "tar/header";
import type { Connection } from "../database/connection.ts";
import { readLog, type Snapshot } from "../log/read.ts";
import { hashOf, toCbor } from "../ocas/hash.ts";
import { logType, metaSchema, nodeTypes, sessionType, turnType } from "../ocas/types.ts";
import { bundleFormat, nodePath, sha256 } from "./format.ts";
import { markdownHeading, markdownOf } from "./markdown.ts";
import { Spool } from "./spool.ts";

const blockBytes = 512;
const [logNodeEvents, logNodeBytes] = [256, 2 ** 20];
/** The transcript is for a glance. The nodes hold everything. */
const [transcriptBytes, transcriptToolCharacters] = [64 * 2 ** 20, 2000];

/** A session's bundle as a tar, before it is compressed. */
export function bundleOf(db: Connection, session: Snapshot): { nodes: number; tar: Iterable<Uint8Array> } {
  const ends = logNodeEnds(db, session);
  return { nodes: nodeTypes.length + session.turns + ends.size + 1, tar: entries(db, session, ends) };
}

/** The id of the last event in each log node. The reply's header counts the nodes before any is written. */
function logNodeEnds(db: Connection, session: Snapshot): Set<number> {
  const ends = new Set<number>();
  let bytes = 0;
  for (const [eventId, size] of sizesInLog(db, session)) {
    bytes += size;
    if (eventId % logNodeEvents && bytes < logNodeBytes && eventId < session.lastEventId) continue;
    ends.add(eventId);
    bytes = 0;
  }
  return ends;
}

/** A turn takes no room in a log node, which only names it. */
function* sizesInLog(db: Connection, { id, lastEventId, uncommitted = [] }: Snapshot): Generator<[number, number]> {
  yield* db.tuples<[number, number]>(
    `SELECT e.id, iif(e.turn IS NULL, (SELECT octet_length(json) FROM payloads WHERE id = e.payload), 0)
    FROM events e WHERE session = (SELECT key FROM sessions WHERE id = ?) AND e.id <= ? ORDER BY e.id`,
    id,
    lastEventId - uncommitted.length,
  );
  for (const { id, event, value } of uncommitted) {
    yield [id, event === "turn" ? 0 : Buffer.byteLength(JSON.stringify(value))];
  }
}

function* entries(db: Connection, session: Snapshot, ends: Set<number>): Generator<Uint8Array> {
  const [manifest, transcript] = [new Spool(), new Spool()];
  const created = Date.parse(session.createdAt);
  const mtime = new Date(created);
  let separator = "";

  function* entry(path: string, size: number, chunks: Iterable<Uint8Array>) {
    const header = Buffer.alloc(blockBytes);
    new Header({ path, size, mtime, mode: 0o600, type: "File" }).encode(header);
    yield header;
    yield* chunks;
    yield Buffer.alloc(-size & (blockBytes - 1));
  }
  function list(path: string, digest: string): void {
    manifest.write(`${separator}\n    "${path}": "${digest}"`);
    separator = ",";
  }
  function file(path: string, bytes: Uint8Array) {
    list(path, sha256(bytes));
    return entry(path, bytes.length, [bytes]);
  }
  function* node(type: string, payload: unknown, timestamp: number, hash = hashOf(type, payload)) {
    yield* file(nodePath(hash), toCbor({ type, payload, timestamp }));
    return hash;
  }

  try {
    manifest.write(`{\n  "format": ${bundleFormat},\n  "sha256": {`);
    transcript.write(markdownHeading(session));
    for (const { schema, hash } of nodeTypes) yield* node(metaSchema, schema, created, hash);

    const log: string[] = [];
    let events: object[] = [];
    for (const event of readLog(db, session)) {
      const { value, ...place } = event;
      if (event.event === "turn") {
        const { hash, ...payload } = event.value;
        events.push({ ...place, turn: yield* node(turnType.hash, payload, Date.parse(event.at), hash) });
      } else {
        events.push({ ...place, value });
      }
      transcribe(transcript, event);
      if (!ends.has(event.id)) continue;
      const previous = log.at(-1);
      log.push(yield* node(logType.hash, { events, ...(previous && { previous }) }, Date.parse(event.at)));
      events = [];
    }
    const { id, gateway, createdAt, forkedFrom, tokens, costUsd } = session;
    const facts = { id, gateway, createdAt, forkedFrom, tokens, costUsd, ...(log.length > 0 && { log: log.at(-1) }) };
    const root = yield* node(sessionType.hash, facts, created);

    // OCAS keeps what a variable reaches, and collects the rest as garbage.
    const variable = { name: `@sumeru/session/${id}`, schema: sessionType.hash, value: root };
    const line = JSON.stringify({ ...variable, created, updated: created, tags: {}, labels: [] });
    yield* file("vars.jsonl", Buffer.from(`${line}\n`));
    yield* file("tags.jsonl", Buffer.alloc(0));

    const digest = createHash("sha256");
    for (const chunk of transcript.chunks()) digest.update(chunk);
    list("transcript.md", digest.digest("hex"));
    yield* entry("transcript.md", transcript.bytes, transcript.chunks());

    manifest.write(`\n  },\n  "session": "${root}",\n  "log": ${JSON.stringify(log)}\n}\n`);
    yield* entry("manifest.json", manifest.bytes, manifest.chunks());
    yield Buffer.alloc(2 * blockBytes);
  } finally {
    manifest.close();
    transcript.close();
  }
}

function transcribe(transcript: Spool, event: StoredEvent): void {
  if (transcript.bytes >= transcriptBytes) return;
  transcript.write(markdownOf(event, transcriptToolCharacters));
  if (transcript.bytes >= transcriptBytes)
    transcript.write("\n*The transcript is cut here. The nodes hold the rest.*\n");
}
