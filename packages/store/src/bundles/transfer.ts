// Export and import as the main thread sees them: it only passes chunks on, and commits.
import { Readable } from "node:stream";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { ExportFormat, Session } from "@sumeru/core";
import { type Grafting, graft } from "../log/graft.ts";
import type { Snapshot } from "../log/read.ts";
import { requireSession } from "../log/sessions.ts";
import type { Store } from "../store.ts";
import { receive, send } from "../threads/channel.ts";
import { inTurn } from "../threads/in-turn.ts";
import type { Thread } from "../threads/thread.ts";
import { importing } from "./import.ts";
import type { ImportPlan, NewEvent } from "./import-plan.ts";
import type { SessionFacts } from "./read.ts";

/** Starts a job, and gives its first item and the rest. */
async function started<First, Rest>(job: (port: MessagePort) => Promise<void>) {
  const { port1, port2 } = new MessageChannel();
  const rest = receive<First | Rest>(port1);
  try {
    const first = rest.next();
    const { value } = await Promise.race([first, job(port2).then(() => first)]);
    return { first: value as First, rest: rest as AsyncIterableIterator<Rest> };
  } catch (error) {
    port1.close();
    throw error;
  }
}

export async function exportSession(
  thread: Thread,
  session: Snapshot,
  format: ExportFormat,
): ReturnType<Store["exportSession"]> {
  const { first, rest } = await started<number, Uint8Array>((port) =>
    thread.jobsWithoutCommit("bundles").export(session, format, port),
  );
  return { nodes: first, body: Readable.from(rest, { objectMode: false }) };
}

/** `admit` throws to refuse the bundle, before anything is said about the record. */
export type Importer = (bundle: Readable, admit?: (session: SessionFacts) => void) => Promise<Session>;

export function importer(thread: Thread, grafting: Grafting): Importer {
  // Uploads are read side by side, but compared and written in turn, so that a repeated one finds the first.
  const alone = inTurn();
  return async (bundle, admit) => {
    const upload = new MessageChannel();
    // The request stays open after a refusal, so that its sender can be told why.
    void send(upload.port1, bundle.iterator({ destroyOnReturn: false }));
    const checking = started<SessionFacts, NewEvent[]>((port) => thread.jobs("bundles").import(upload.port2, port));
    const { first, rest } = await checking.finally(() => upload.port1.close());
    return alone(async () => {
      admit?.(first);
      const plan: ImportPlan = (await rest.next()).value;
      if (!plan.hasNews) return requireSession(grafting.db, plan.session.id);
      return graft(grafting, importing(grafting.db, plan, rest));
    }).finally(() => rest.return?.());
  };
}
