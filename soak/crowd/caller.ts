import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fault } from "../report.ts";
import { isClosing } from "../wire.ts";
import { messageFor } from "./agents.ts";
import { Witness } from "./witness.ts";

/** Holds one session after another in a seat, until the crowd leaves. It is as restless as clients may be. */
export async function sit(crowd, gateway, seat) {
  for (let count = 0; count === 0 || !crowd.isLeaving; count++) {
    const name = `${seat}-${count}`;
    const dice = crowd.dice.for(name);
    const folder = join(crowd.server.folder, name);
    mkdirSync(folder);
    const { value } = await crowd.call("POST", `/gateways/${gateway}/sessions`, { workspaceRoot: folder });
    const witness = new Witness(gateway, value.id, folder);
    crowd.witnesses.push(witness);
    const following = follow(crowd, witness, dice.for("reader"));
    const send = (options) => {
      const key = `m${witness.messages.length}`;
      const own = dice.for(key);
      const answer = `回答 ${key} in ${name}.`;
      witness.messages.push({ key, answer, content: messageFor(gateway, answer, own), ...options });
      return converse(crowd, witness, witness.messages.at(-1), own);
    };
    for (let left = dice.upTo(60); left > 0 && !crowd.isLeaving; left--) {
      const count = dice.oneIn(4) ? 2 + dice.below(3) : 1;
      const options = () => ({ queue: count > 1, cancelAt: dice.oneIn(10) ? 1 + dice.below(3) : 0 });
      await Promise.all(Array.from({ length: count }, () => send(options())));
    }
    if (crowd.isLeaving) await send({ isLast: true });
    else if (dice.oneIn(2)) await send({ cancelAt: 1 + dice.below(3), closes: true });
    await crowd.call("DELETE", witness.path);
    await following;
  }
}

/** Sends a message, and comes back until it has seen its run's end. It notes in the message what it saw. */
export async function converse(crowd, witness, message, dice) {
  const { key, content, queue, cancelAt, closes } = message;
  message.ids = [];
  const errands = [];

  while (!message.closing) {
    const resumes = message.ids.length > 0 && !dice.oneIn(3);
    const request = resumes
      ? { headers: { "last-event-id": message.ids.at(-1) } }
      : { headers: { "idempotency-key": key }, body: { content, queue } };
    await crowd.attempt("POST", `${witness.path}/messages`, request, async (reply) => {
      if (!resumes) message.ids = [];
      for await (const event of witness.read(reply)) {
        crowd.saw();
        message.runId ??= event.runId;
        if (event.runId !== message.runId) fault("a retry reached another run", { session: witness.id, event });
        if (message.closing) fault("a stream went on after its run's end", { session: witness.id, event });
        // The record could not take the run's end. It will when there is room.
        if (!event.id) {
          message.wasToldOfFailure = true;
          return sleep(100);
        }
        message.ids.push(event.id);
        if (isClosing(event)) message.closing = event;
        if (event.event === "permission" && !event.value.decision) {
          const decision = dice.pick(["allow", "allow", "deny"]);
          errands.push(crowd.call("POST", `${witness.path}/permissions/${event.value.requestId}`, { decision }, 404));
        }
        if (message.ids.length === cancelAt) {
          const cancel = ["POST", `${witness.path}/cancel`, { runId: message.runId }];
          errands.push(crowd.call(...(closes ? ["DELETE", witness.path] : cancel)));
        }
        if (dice.oneIn(30)) return;
      }
    });
  }
  await Promise.all(errands);
}

/** Reads /events as EventSource does, until the session is closed. Now and then it stalls or hangs up. */
async function follow(crowd, witness, dice) {
  for (let last = 0, isClosed = false; !isClosed; ) {
    await crowd.attempt("GET", `${witness.path}/events`, { headers: { "last-event-id": last } }, async (reply) => {
      isClosed = reply.statusCode === 204;
      for await (const event of witness.read(reply)) {
        if (!event.id) continue;
        if (event.id !== last + 1) fault("/events skipped or repeated an event", { session: witness.id, last, event });
        last = event.id;
        if (dice.oneIn(200)) await sleep(dice.upTo(1000));
        if (dice.oneIn(200)) return;
      }
    });
  }
}
