// Holds the record against what the clients sent and saw, and against what the agents received.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fault } from "../report.ts";
import { ask, envelopeOf, eventsOf, isClosing } from "../wire.ts";
import { digestOf } from "./witness.ts";

const isUserTurn = ({ event, value }) => event === "turn" && value.role === "user";
const outcomeOf = ({ event, value }) => (event === "error" ? value.error : event);

/** `errors` are the codes with which the part's faults may end a run. */
export async function audit(url, witness, errors, tally) {
  const blame = (kind, details) => fault(kind, { session: witness.id, gateway: witness.gateway, ...details });
  // Closing it makes its stream end. Its caller has done that already, unless it was stuck.
  const { status } = await envelopeOf(await ask("DELETE", url + witness.path));
  if (status !== 204) return blame("a session is lost", { status });
  const runs = new Map();
  const log = [];
  for await (const event of eventsOf(await ask("GET", `${url}${witness.path}/events`))) {
    if (event.event === "heartbeat") continue;
    if (event.id !== log.push(event)) blame("the log's ids do not rise by one", { event });
    if (!runs.has(event.runId)) runs.set(event.runId, []);
    runs.get(event.runId).push(event);
  }
  witness.seen.forEach((digest, id) => {
    if (!log[id - 1]) blame("an event that a client saw is lost", { id });
    else if (digestOf(log[id - 1]) !== digest) blame("an event that a client saw has changed", { now: log[id - 1] });
  });
  if (witness.seen.length <= log.length) blame("/events ended before the log did", { unseen: log.at(-1) });
  tally.add("events held against the record", log.length);

  for (const run of runs.values()) {
    const isWhole = run[0].event === "run" && isDeepStrictEqual(run.filter(isClosing), [run.at(-1)]);
    if (!isWhole) blame("a run does not end with its one closing event", { run });
  }
  const asked = [...runs.values()].filter(([first]) => first.value.origin === "message");
  if (asked.length !== witness.messages.length) {
    blame("messages and runs differ in number", { messages: witness.messages.length, runs: asked.length });
  }
  for (const message of witness.messages) {
    const run = runs.get(message.runId) ?? [];
    for (const kind of messageFaults(message, run, errors)) blame(kind, { message, run });
    if (message.closing) tally.add(`runs on ${witness.gateway}: ${outcomeOf(message.closing)}`);
  }
  const failed = witness.messages.filter(({ closing }) => closing?.value.error === "adapter_error");
  if (failed.length > witness.kills)
    blame("more runs failed than agents were killed", { kills: witness.kills, failed });
  const recorded = log.filter(isUserTurn).map(({ value }) => value.content);
  const received = receivedIn(witness.folder);
  const inRecordOrder = recorded.filter((content) => received.includes(content));
  if (!isDeepStrictEqual(received, inRecordOrder)) {
    blame("an agent got a message twice, out of order or unrecorded", { received, recorded });
  }
}

function* messageFaults({ content, answer, ids, closing, cancelAt, isLast, wasToldOfFailure }, run, errors) {
  if (!closing) return yield "a client never saw its run end";
  const own = run.filter((event) => event.event === "queued" || isUserTurn(event));
  const streamed = run.filter((event) => !own.includes(event)).map(({ id }) => id);
  if (!isDeepStrictEqual(ids, streamed)) yield "a run's stream skipped or repeated an event";
  if (!own.length || own.some(({ value }) => value.content !== content) || own.filter(isUserTurn).length > 1) {
    yield "a message is not in its run once";
  }
  const outcome = outcomeOf(closing);
  const excused = isLast ? [] : [...errors, cancelAt && "cancelled"];
  if (outcome !== "done" && !excused.includes(outcome)) yield `a run ended with ${outcome} for no reason`;
  // A queued message that failed unrecorded is still queued for the next server.
  if (outcome === "done" && wasToldOfFailure && own[0].event !== "queued") yield "a run that was said to fail is done";
  const last = run.findLast(({ event, value }) => event === "turn" && value.role === "assistant");
  if (outcome === "done" && last?.value.content !== answer) yield "a run is done without its answer";
}

/** The messages in the ACP agent's own transcript, each without the handover that came before it. */
function receivedIn(folder) {
  const file = join(folder, "conversation.jsonl");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line).split("\n").at(-1));
}
