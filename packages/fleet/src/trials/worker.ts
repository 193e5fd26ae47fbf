import { EventEmitter, once, setMaxListeners } from "node:events";
import type { JsMsg } from "@nats-io/jetstream";
import { ulid } from "ulid";
import { every, pause, untilDone } from "../every.ts";
import { jsonAs } from "../json-as.ts";
import { isUnheard, type Link } from "../link.ts";
import { subjects } from "../subjects.ts";
import { BookedLab, type Host } from "./booked-lab.ts";
import {
  type Booking,
  bookingSchema,
  type Job,
  jobSchema,
  type Readiness,
  type Report,
  type Verdict,
  verdictSchema,
} from "./messages.ts";
import { packOutput } from "./parcels.ts";
import { Queue } from "./queue.ts";

/** An experiment that has not been heard for this many seconds has died, and its trials are ended. */
const mostUnwanted = 20;
const stillWorkingMs = 2000;
const passMs = 500;
/** The experiment may first have to ask another node, or to download a result. */
const verdictMs = 15_000;

const keyOf = ({ experiment, gateway }: Booking | Job): string => `${experiment} ${gateway}`;

/** Takes trials from the work queue, as many at once as the node allows. */
export class TrialWorker {
  /** Jobs in hand. */
  load = 0;
  readonly #queue: Queue;
  readonly #labs = new Map<string, BookedLab>();
  readonly #closing = new Set<Promise<unknown>>();
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #stopping = new AbortController();

  constructor(
    private readonly link: Link,
    private readonly host: Host,
  ) {
    this.#queue = new Queue(link);
    setMaxListeners(0, this.#stopping.signal);
    link.answer(subjects.lab(host.instance), bookingSchema, (booking) => this.#book(booking));
    for (const gateway of new Set(host.config.share)) void this.#pull(gateway);
    void every(1000, this.#stopping.signal, async () => {
      for (const [key, lab] of this.#labs) if (link.isUp && ++lab.unwanted > mostUnwanted) this.#close(key);
    });
  }

  /** Its trials go back to the queue. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    for (const key of this.#labs.keys()) this.#close(key);
    await Promise.all(this.#closing);
  }

  async #book(booking: Booking): Promise<Readiness> {
    const key = keyOf(booking);
    if (booking.isOver || this.#stopping.signal.aborted) {
      this.#close(key);
      return { state: "refused", reason: "It has stopped." };
    }
    const lab = this.#labs.get(key) ?? new BookedLab(booking, this.host, this.#queue);
    this.#labs.set(key, lab);
    lab.unwanted = 0;
    const readiness = await lab.readiness();
    this.#changes.emit("change");
    return readiness;
  }

  #close(key: string): void {
    const closed: Promise<unknown> = Promise.allSettled([this.#labs.get(key)?.close()]).then(() =>
      this.#closing.delete(closed),
    );
    this.#closing.add(closed);
    this.#labs.delete(key);
  }

  get #hasRoom(): boolean {
    return this.load < this.host.config.lab.parallel;
  }

  async #pull(gateway: string): Promise<void> {
    const { signal } = this.#stopping;
    const isWanted = (): boolean =>
      [...this.#labs.values()].some(({ isReady, booking }) => isReady && booking.gateway === gateway);
    while (!signal.aborted) {
      try {
        while (!(this.#hasRoom && isWanted())) await once(this.#changes, "change", { signal });
        const message = await this.#queue.take(gateway);
        // Another gateway's job may have taken the room meanwhile.
        if (message && this.#hasRoom && !signal.aborted) void this.#hold(message);
        else message?.nak();
      } catch {
        await pause(passMs, signal);
      }
    }
  }

  async #hold(message: JsMsg): Promise<void> {
    this.load++;
    const working = setInterval(() => this.link.isUp && message.working(), stillWorkingMs);
    const isSettled = await this.#settle(message).catch(() => false);
    clearInterval(working);
    if (this.link.isUp && isSettled) message.ack();
    else if (this.link.isUp) message.nak(passMs);
    this.load--;
    this.#changes.emit("change");
  }

  /** Resolves to whether the job can leave the queue. */
  async #settle(message: JsMsg): Promise<boolean> {
    const job = jsonAs(jobSchema, message.string());
    if (!job) return true;
    // An experiment that nobody hears has died. If it is only reconnecting, it puts the job back.
    const verdict = await this.#tell(job, { kind: "taken", job: job.id, instance: this.host.instance }).catch(
      (error: unknown) => (isUnheard(error) ? "drop" : "pass"),
    );
    const lab = this.#labs.get(keyOf(job));
    if (verdict !== "run" || !lab?.isReady) return verdict === "drop";
    const running = this.#run(job, lab).finally(() => lab.running.delete(job.id));
    lab.running.set(job.id, running);
    await running;
    return true;
  }

  async #run(job: Job, lab: BookedLab): Promise<void> {
    const output = await lab.run(job, (tokens) => {
      this.#tell(job, { kind: "tokens", job: job.id, tokens }).catch(() => undefined);
    });
    const { scene, variant, gateway, repeat, status } = output.result;
    this.host.house.logger.info({ experiment: job.experiment, scene, variant, gateway, repeat, status }, "trial ended");
    const object = ulid();
    await untilDone(lab.signal, async () => {
      await this.#queue.keepFile(object, () => packOutput(output));
      await this.#tell(job, { kind: "ended", job: job.id, object });
    });
  }

  #tell({ experiment }: Job, report: Report): Promise<Verdict> {
    return this.link.ask(subjects.experiment(experiment), report, verdictSchema, verdictMs);
  }
}
