// The half of an import that runs on a worker: what a bundle adds to the record.
import { isDeepStrictEqual } from "node:util";
import { type StoredEvent, SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { cutByExport } from "../log/graft.ts";
import { readLog } from "../log/read.ts";
import { findSession } from "../log/sessions.ts";
import type { Link } from "../log/write.ts";
import type { Bundle, SessionFacts } from "./read.ts";

const [batchEvents, batchCharacters] = [200, 512 * 1024];

export interface ImportPlan {
  session: SessionFacts;
  /** The known session's last event when it was compared, or null if the session is new here. */
  lastEvent: number | null;
  /** How many events the record and the bundle share. */
  shared: number;
  hasNews: boolean;
}

export interface NewEvent extends Omit<Link, "payload"> {
  json: string;
  hash?: string;
}

/** The plan, then batches of the events to add. */
export function* planImport(db: Connection, bundle: Bundle): Generator<ImportPlan | NewEvent[]> {
  const known = findSession(db, bundle.session.id);
  const theirs = withoutExportCuts(bundle.events());
  let next = theirs.next();
  let shared = 0;
  for (const ours of known ? withoutExportCuts(readLog(db, known)) : []) {
    if (next.done) break;
    if (!isDeepStrictEqual(ours, next.value)) {
      const message = `The session ${known?.id} is here already, and differs from the bundle from event ${ours.id} on.`;
      throw new SumeruError("session_diverged", `${message} To take the bundle's version, purge this one first.`);
    }
    shared++;
    next = theirs.next();
  }
  yield { session: bundle.session, lastEvent: known?.lastEventId ?? null, shared, hasNews: !known || !next.done };

  let [batch, characters]: [NewEvent[], number] = [[], 0];
  for (; !next.done; next = theirs.next()) {
    const event = toNewEvent(next.value);
    characters += event.json.length;
    if (batch.push(event) < batchEvents && characters < batchCharacters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  yield batch;
}

/** A log without the closing events that an import added at its end. */
function* withoutExportCuts(log: Iterable<StoredEvent>): Generator<StoredEvent, void> {
  const held: StoredEvent[] = [];
  for (const event of log) {
    held.push(event);
    if (event.event !== "error" || !isDeepStrictEqual(event.value, cutByExport)) yield* held.splice(0);
  }
}

function toNewEvent({ event, runId, at, value }: StoredEvent): NewEvent {
  const place = { event, runId, at: Date.parse(at) };
  if (event !== "turn") return { ...place, json: JSON.stringify(value) };
  const { hash, ...node } = value;
  return { ...place, hash, json: JSON.stringify(node) };
}
