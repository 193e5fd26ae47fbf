import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startFakeModel } from "@sumeru/test/fake-model";
import { fault, say, Tally } from "../report.ts";
import { Server } from "../server.ts";
import { ask, envelopeOf, isCutOff } from "../wire.ts";
import { gatewaysOn, seats } from "./agents.ts";
import { archive } from "./archivist.ts";
import { audit } from "./audit.ts";
import { sit } from "./caller.ts";

/** Far longer than any step takes, also on a loaded machine. */
const patienceMs = 60_000;

/**
 * Keeps 32 sessions busy while `trouble(crowd)` runs, and then audits them. `errors` are the codes that this trouble may
 * give a run or a request.
 */
export async function withCrowd({ dice, errors, server: serverOptions }, trouble) {
  const model = await startFakeModel({ keepRequests: false });
  const server = new Server(await gatewaysOn(model), serverOptions);
  await server.start();
  const crowd = new Crowd(server, dice, errors);
  const callers = Promise.all([archive(crowd), ...seats.map((gateway, seat) => sit(crowd, gateway, seat))]);
  const ticker = setInterval(() => say(`so far: ${crowd.tally}`), 30_000);
  try {
    await Promise.race([trouble(crowd), callers]);
    crowd.isLeaving = true;
    await crowd.inTime(callers);
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    fault("clients are stuck", error.cause);
  } finally {
    crowd.isGone = true;
    clearInterval(ticker);
  }
  for (const witness of crowd.witnesses) await audit(server.url, witness, errors, crowd.tally);
  await server.verify();
  await server.stop();
  model.close();
  crowd.tally.add("sessions", crowd.witnesses.length);
  crowd.tally.say();
}

class Stuck extends Error {}

class Crowd {
  witnesses = [];
  tally = new Tally();
  /** The trouble is over. Each caller sends one last message, which must be answered. */
  isLeaving = false;
  isGone = false;
  #progress = new EventEmitter();
  #awaited = 0;
  #refusals = 0;
  #requests = new Set();

  constructor(server, dice, errors) {
    Object.assign(this, { server, dice, errors });
  }

  saw() {
    if (--this.#awaited === 0) this.#progress.emit("reached");
  }

  /** Resolves when the callers have seen this many more events. A wait in time would test less on a slower machine. */
  progress(events) {
    this.#awaited = events;
    return this.inTime(once(this.#progress, "reached"));
  }

  /** A request that is refused for no reason may be so for ever, so many of those end the wait too. */
  async inTime(promise) {
    const over = promise.then(() => true);
    for (let waited = 0; waited < patienceMs && this.#refusals < 20; waited += 100) {
      if (await Promise.race([over, sleep(100)])) return;
    }
    throw new Stuck("", { cause: [...this.#requests].slice(0, 10).map(({ line }) => line) });
  }

  /** One try at a request. Where it is cut off or refused, it pauses and resolves to nothing. */
  async attempt(method, path, request, read, alsoGood) {
    if (this.isGone) return new Promise(() => {});
    const open = { line: `${method} ${path}` };
    this.#requests.add(open);
    try {
      const reply = await ask(method, this.server.url + path, request);
      if (reply.statusCode < 300 || reply.statusCode === alsoGood) return await read(reply);
      const { value } = await envelopeOf(reply);
      if (!this.errors.includes(value.error)) {
        fault(`a request was refused with ${value.error}`, { path, value });
        this.#refusals++;
      }
    } catch (error) {
      if (!isCutOff(error)) throw error;
    } finally {
      this.#requests.delete(open);
    }
    await sleep(20 + this.dice.below(200));
  }

  /** Tries until the reply is a success, or has the status that is `alsoGood`. */
  async insist(...request) {
    for (;;) {
      const result = await this.attempt(...request);
      if (result) return result;
    }
  }

  call(method, path, body, alsoGood) {
    return this.insist(method, path, { body }, envelopeOf, alsoGood);
  }
}
