import { messageOf, type Reply, type Session, SumeruError } from "@sumeru/core";
import { Connection } from "../database/connection.ts";
import { batchOf, readLog } from "../log/read.ts";
import { logRules } from "../log/rules.ts";
import { findRun } from "../log/runs.ts";
import { findSession } from "../log/sessions.ts";
import { hashOf } from "../ocas/hash.ts";
import { shardTable } from "../search/index-file.ts";

const mostFaults = 100;

export function verify(record: Connection, indexFile: string): Reply<"verification"> {
  const found = { sessions: 0, events: 0, nodes: 0, faults: [] as string[] };
  /** Notes each fault that `check` yields, and its failure as one more. */
  function checking(subject: string, check: () => Iterable<string>): void {
    const note = (fault: string) => found.faults.length < mostFaults && found.faults.push(`${subject}: ${fault}`);
    try {
      for (const fault of check()) note(fault);
    } catch (error) {
      const wasPurgedMeanwhile = error instanceof SumeruError && error.code === "session_not_found";
      if (!wasPurgedMeanwhile) note(messageOf(error));
    }
  }

  checking("record.db", () => integrityFaults(record));
  checking("record.db", function* () {
    for (const { hash, type, json } of nodesOf(record)) {
      found.nodes++;
      if (rehash(type, json) !== hash) yield `the node ${hash} does not match its hash`;
    }
    for (const id of record.column<string>("SELECT id FROM sessions WHERE id IS NOT NULL")) {
      const session = findSession(record, id);
      if (!session) continue;
      found.sessions++;
      found.events += session.lastEventId;
      checking(id, () => logFaults(record, session));
    }
  });
  checking("search.db (POST /reindex rebuilds it)", () => indexFaults(record, indexFile));
  return { ok: found.faults.length === 0, ...found };
}

const integrityFaults = (db: Connection) =>
  db.column<string>("PRAGMA main.integrity_check").filter((it) => it !== "ok");

function rehash(type: string, json: string): string | null {
  try {
    return hashOf(type, JSON.parse(json));
  } catch {
    return null;
  }
}

function* nodesOf(record: Connection) {
  const sql =
    "SELECT id, hash, type, coalesce(json, '') AS json FROM payloads WHERE id > ? AND +hash IS NOT NULL ORDER BY id";
  for (let after: number | undefined = 0; after !== undefined; ) {
    const batch: { id: number; hash: string; type: string; json: string }[] = batchOf(record.each(sql, after));
    yield* batch;
    after = batch.at(-1)?.id;
  }
}

function* logFaults(record: Connection, session: Session): Generator<string> {
  const faultOf = logRules();
  let turns = 0;
  for (const event of readLog(record, session)) {
    const fault = faultOf(event);
    if (fault) return yield fault;
    if (event.event === "turn") turns++;
    if (event.event === "run" && findRun(record, session.id, { runId: event.runId })?.firstEventId !== event.id) {
      yield `the run of event ${event.id} is not listed`;
    }
  }
  if (turns !== session.turns) yield `it has ${turns} turns, and claims ${session.turns}`;
}

function* indexFaults(record: Connection, file: string): Generator<string> {
  const index = new Connection(file, { readonly: true });
  try {
    yield* integrityFaults(index);
    index.run("ATTACH ? AS record", record.raw.name);
    index.raw.exec("BEGIN");
    const missing = index.value(`SELECT count(*) FROM record.events e
      WHERE turn IS NOT NULL AND seq <= (SELECT seq FROM progress)
      AND NOT EXISTS (SELECT 1 FROM main.turns t WHERE t.seq = e.seq AND t.session = e.session AND t.turn = e.turn)`);
    if (missing) yield `${missing} turns are not indexed`;
    const strays = index.value(`SELECT count(*) FROM main.turns
      WHERE seq NOT IN (SELECT seq FROM record.events) AND seq NOT IN (SELECT seq FROM record.erased_turns)`);
    if (strays) yield `${strays} indexed turns are not in the record`;
    let unplaced = index.value("SELECT count(*) FROM main.turns");
    for (const id of index.column<number>("SELECT id FROM shards")) {
      unplaced -= index.value(`SELECT count(*) FROM ${shardTable(id)}`);
    }
    if (unplaced) yield "its shards do not hold the turns that it lists";
  } finally {
    index.close();
  }
}
