import { createHash } from "node:crypto";
import { fault } from "../report.ts";
import { eventsOf } from "../wire.ts";

export const digestOf = (event) => createHash("sha1").update(JSON.stringify(event)).digest("base64");

/** All that one session's clients sent and saw. */
export class Witness {
  /** Each event's digest, by id. */
  seen = [];
  /** Each with the `ids` of its stream as they came, its `runId` and its `closing` event. */
  messages = [];
  /** How often its agent was killed. */
  kills = 0;

  constructor(gateway, id, folder) {
    Object.assign(this, { gateway, id, folder, path: `/sessions/${id}` });
  }

  /** One connection's events without its deltas, which must add up to their turn. */
  async *read(reply) {
    let said = {};
    for await (const event of eventsOf(reply)) {
      const { runId, value } = event;
      if (event.event === "heartbeat") continue;
      if (event.event === "delta") {
        if (said.index !== value.index || said.runId !== runId) said = { index: value.index, runId, text: "" };
        if (value.offset !== said.text.length) fault("a delta was skipped or repeated", { session: this.id, event });
        said.text += value.text;
        continue;
      }
      if (event.event === "turn" && said.index === value.index && said.text !== value.content) {
        fault("deltas do not add up to their turn", { session: this.id, said, event });
      }
      if (event.id) this.#note(event);
      yield event;
    }
  }

  #note(event) {
    const digest = digestOf(event);
    this.seen[event.id] ??= digest;
    if (this.seen[event.id] !== digest) fault("two events were sent under one id", { session: this.id, event });
  }
}
