// Plain clients for the parts that have no faults, only numbers.
import { fault } from "./report.ts";
import { ask, envelopeOf, eventsOf } from "./wire.ts";

/** Runs `work(0)` to `work(count - 1)`, 32 at a time. */
export async function inParallel(count, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: 32 }, worker));
}

/** Gives the new session's URL. */
export async function open({ url }, gateway) {
  const { status, value } = await envelopeOf(await ask("POST", `${url}/gateways/${gateway}/sessions`));
  if (status !== 201) throw new Error(value.message);
  return `${url}/sessions/${value.id}`;
}

/** Sends a message whose run must be done with this answer. Gives the id of its closing event. */
export async function send(session, content, answer, headers) {
  const events = [];
  const reply = await ask("POST", `${session}/messages`, { body: { content, queue: true }, headers });
  for await (const event of eventsOf(reply)) if (event.id) events.push(event);
  if (events.at(-1)?.event !== "done" || events.at(-2).value.content !== answer) {
    fault("a message was not answered", { session, status: reply.statusCode, events });
  }
  return events.at(-1)?.id;
}

/** Opens a session's /events. Nothing is read until `readAll`, which resolves to the last id when the stream ends. */
export async function watch(session, after = 0) {
  const reply = await ask("GET", `${session}/events?after=${after}`);
  return {
    hangUp: () => reply.destroy(),
    async readAll() {
      let last = after;
      for await (const event of eventsOf(reply)) {
        if (event.id && event.id !== last + 1) fault("/events skipped or repeated an event", { session, last, event });
        last = event.id ?? last;
      }
      return last;
    },
  };
}
