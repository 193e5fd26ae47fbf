import { buffer } from "node:stream/consumers";
import { AckPolicy, type JetStreamClient, type JsMsg, jetstream, RetentionPolicy } from "@nats-io/jetstream";
import { type ObjectStore, Objm } from "@nats-io/obj";
import { nanos } from "@nats-io/transport-node";
import { type Link, replyMs } from "../link.ts";
import { subjects, tokenOf } from "../subjects.ts";
import type { Job } from "./messages.ts";

const stream = "sumeru_trials";
const bucket = "sumeru_files";
/** NATS gives a job to another node when its own has said nothing for this long. */
const ackWaitMs = 8000;
const pullMs = 5000;
/** For what a killed command leaves. One that runs longer puts back what it misses. */
const keptMs = 24 * 3600_000;

/** JetStream's work queue of trials, with one consumer for each gateway, and its object store for their files. */
export class Queue {
  readonly #jetstream: JetStreamClient;

  constructor(private readonly link: Link) {
    this.#jetstream = jetstream(link.nats, { timeout: replyMs });
  }

  /** Makes whatever is missing. */
  prepare(gateways: string[]): Promise<void> {
    return this.link.whileUp(async () => {
      const { streams, consumers } = await this.#jetstream.jetstreamManager(false);
      const config = {
        name: stream,
        subjects: [`${subjects.trials("")}*`],
        retention: RetentionPolicy.Workqueue,
        max_age: nanos(keptMs),
      };
      await streams.info(stream).catch(() => streams.add(config));
      for (const gateway of gateways) {
        const name = tokenOf(gateway);
        const consumer = {
          ...{ durable_name: name, filter_subject: subjects.trials(gateway) },
          ...{ ack_policy: AckPolicy.Explicit, ack_wait: nanos(ackWaitMs), max_ack_pending: -1, max_waiting: 10_000 },
        };
        await consumers.info(stream, name).catch(() => consumers.add(stream, consumer));
      }
      await this.#withFiles(() => Promise.all([stream, `OBJ_${bucket}`].map((name) => this.link.replicate(name))));
    });
  }

  /** Resolves to the job's place in the queue. */
  async add(job: Job): Promise<number> {
    return (await this.link.whileUp(() => this.#jetstream.publish(subjects.trials(job.gateway), JSON.stringify(job))))
      .seq;
  }

  async holds(job: Job, seq: number): Promise<boolean> {
    const { streams } = await this.#jetstream.jetstreamManager(false);
    return (await this.link.whileUp(() => streams.getMessage(stream, { seq })))?.json<Job>().id === job.id;
  }

  async remove(job: Job, seq: number): Promise<void> {
    const { streams } = await this.#jetstream.jetstreamManager(false);
    if (await this.holds(job, seq)) await streams.deleteMessage(stream, seq, false);
  }

  /** Waits some seconds for a job. */
  take(gateway: string): Promise<JsMsg | null> {
    return this.link.whileUp(async () =>
      (await this.#jetstream.consumers.get(stream, tokenOf(gateway))).next({ expires: pullMs }),
    );
  }

  /** Stores it unless it is there. */
  keepFile(name: string, data: () => Uint8Array): Promise<void> {
    return this.#withFiles(async (files) => {
      if (!(await files.info(name))) await files.putBlob({ name }, data());
    });
  }

  file(name: string): Promise<Uint8Array> {
    return this.#withFiles(async (files) => {
      const found = await files.get(name);
      if (!found) throw new Error(`NATS has lost the object ${name}`);
      return buffer(found.data);
    });
  }

  async removeFile(name: string): Promise<void> {
    await this.#withFiles((files) => files.delete(name));
  }

  #withFiles<Value>(work: (files: ObjectStore) => Promise<Value>): Promise<Value> {
    return this.link.whileUp(async () => work(await new Objm(this.#jetstream).create(bucket, { ttl: nanos(keptMs) })));
  }
}
