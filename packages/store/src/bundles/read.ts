import { isClosing, type StoredEvent, sessionIdPattern, sessionSchema } from "@sumeru/core";
import { z } from "zod";
import type { Connection } from "../database/connection.ts";
import { logRules } from "../log/rules.ts";
import { logType, sessionType, turnType } from "../ocas/types.ts";
import { invalid, limits, nodePath } from "./format.ts";
import { checkManifest } from "./manifest.ts";
import { stagingDatabase, unpack } from "./unpack.ts";

/** Ids reach the lines of an event stream and a reply's headers. */
const name = z.string().regex(/^\P{Cc}{1,4096}$/u);
const sessionId = z.string().regex(sessionIdPattern);
const time = z.iso.datetime({ precision: 3 });

const factsSchema = sessionSchema.pick({ tokens: true, costUsd: true }).extend({
  id: sessionId,
  gateway: name,
  createdAt: time,
  forkedFrom: sessionSchema.shape.forkedFrom.unwrap().extend({ sessionId }).nullable(),
  log: z.string().optional(),
});
export type SessionFacts = z.infer<typeof factsSchema>;

const place = { id: z.int(), event: z.string(), runId: name, at: time };
const logSchema = z.object({
  previous: z.string().optional(),
  events: z.array(z.object({ ...place, turn: z.string().optional(), value: z.unknown().optional() })),
});

export interface Bundle {
  session: SessionFacts;
  /** The log from its start, read lazily. */
  events(): Iterable<StoredEvent>;
  close(): void;
}

/** Unpacks a bundle and checks all of it: its archive, hashes, manifest and log. */
export async function readBundle(source: AsyncIterable<Uint8Array>): Promise<Bundle> {
  const staging = stagingDatabase();
  try {
    await unpack(source, staging);
    const manifest = checkManifest(staging);
    const session = parsed(staging, manifest.session, sessionType.hash, factsSchema);
    if (session.log !== manifest.log.at(-1)) invalid("its manifest and its session name different logs");
    const events = () => eventsOf(staging, manifest.log);
    checkLog(staging, events());
    return { session, events, close: () => staging.close() };
  } catch (error) {
    staging.close();
    throw error;
  }
}

function payloadOf(staging: Connection, hash: string, type: string): object {
  const sql = "SELECT json FROM entries JOIN nodes ON nodes.rowid = node WHERE path = ? AND type = ?";
  const json = staging.value<string | undefined>(sql, nodePath(hash), type);
  return JSON.parse(json ?? invalid(`${nodePath(hash)} is missing, or of the wrong type`));
}

function parsed<Value>(staging: Connection, hash: string, type: string, schema: z.ZodType<Value>): Value {
  const { data, error } = schema.safeParse(payloadOf(staging, hash, type));
  return data ?? invalid(`${nodePath(hash)} is malformed at "${error?.issues[0]?.path.join(".")}"`);
}

function* eventsOf(staging: Connection, log: string[]): Generator<StoredEvent> {
  for (const [position, node] of log.entries()) {
    const { previous, events } = parsed(staging, node, logType.hash, logSchema);
    if (previous !== log[position - 1]) invalid("its manifest gives the log in the wrong order");
    for (const { turn: hash = "", value, ...event } of events) {
      const turn = event.event === "turn" && payloadOf(staging, hash, turnType.hash);
      if (turn && "hash" in Object(turn)) invalid(`${nodePath(hash)} names a hash of its own`);
      yield { ...event, value: turn ? { ...turn, hash } : value } as StoredEvent;
    }
  }
}

function checkLog(staging: Connection, events: Iterable<StoredEvent>): void {
  const faultOf = logRules();
  let openRuns = 0;
  for (const event of events) {
    const fault = faultOf(event);
    if (fault) invalid(fault);
    if (isClosing(event)) openRuns--;
    if (event.event !== "run") continue;
    if (++openRuns > limits.openRuns) invalid(`over ${limits.openRuns} of its runs are open at once`);
    const isNew = staging.run("INSERT OR IGNORE INTO runs VALUES (?)", event.runId).changes;
    if (!isNew) invalid(`event ${event.id} opens a run for the second time`);
  }
}
