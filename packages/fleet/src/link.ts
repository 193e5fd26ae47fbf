import { EventEmitter, setMaxListeners } from "node:events";
import { jetstreamManager } from "@nats-io/jetstream";
import { AuthorizationError, connect, type Msg, type NatsConnection, RequestError } from "@nats-io/transport-node";
import { messageOf, SetupError } from "@sumeru/core";
import { type FleetConfig, unlessAborted } from "@sumeru/server";
import type { z } from "zod";
import { credsFrom, exposureOf, jetStreamFaultOf } from "./server-checks.ts";

/** How long NATS, or a node behind it, may take over a small request. */
export const replyMs = 3000;

/** The one connection to NATS, which comes back by itself once it has been made. */
export class Link extends EventEmitter<{ up: []; down: [] }> {
  #outage = newOutage();

  /** Throws a `SetupError` if trying again would not help. */
  static async open(config: FleetConfig): Promise<Link> {
    const { servers, node, user, password, token, credsFile, tls } = config;
    const connecting = connect({
      ...{ servers, user, pass: password, token, name: `sumeru ${node}` },
      ...(credsFile && { authenticator: credsFrom(credsFile) }),
      ...(tls && { tls }),
      // A cluster names its other servers, and only with TLS may those be off this machine.
      ignoreClusterUpdates: !tls,
      ...{ timeout: replyMs, pingInterval: replyMs, maxPingOut: 2, noAsyncTraces: true },
      ...{ maxReconnectAttempts: -1, reconnectTimeWait: 500, reconnectJitter: 500, ignoreAuthErrorAbort: true },
    });
    const connection = await connecting.catch((error: unknown) => {
      const failure = `Cannot connect to NATS at ${servers.join(", ")}: ${messageOf(error)}.`;
      if (error instanceof AuthorizationError) throw new SetupError(`${failure} Check the credentials in \`fleet\`.`);
      throw /certificate|\btls\b/i.test(messageOf(error))
        ? new SetupError(`${failure} Check fleet.tls.`)
        : new Error(failure);
    });
    const fault = exposureOf(connection, config) ?? (await jetStreamFaultOf(connection, replyMs));
    if (!fault) return new Link(connection, config);
    await connection.close();
    throw fault;
  }

  private constructor(
    readonly nats: NatsConnection,
    private readonly config: FleetConfig,
  ) {
    super();
    void this.#watch();
  }

  /** A server that has come back open to strangers counts as down. */
  get isUp(): boolean {
    return !this.#outage.signal.aborted;
  }

  /** Fails at once when NATS is or goes down, where the library would wait. */
  async whileUp<Value>(work: () => Promise<Value>): Promise<Value> {
    const { signal } = this.#outage;
    signal.throwIfAborted();
    return unlessAborted(work(), signal);
  }

  async ask<Reply>(subject: string, question: unknown, reply: z.ZodType<Reply>, timeout = replyMs): Promise<Reply> {
    const message = await this.whileUp(() => this.nats.request(subject, JSON.stringify(question), { timeout }));
    return reply.parse(message.json());
  }

  /** A question that is malformed, or whose answer fails, gets no reply. */
  answer<Question>(subject: string, question: z.ZodType<Question>, respond: (question: Question) => unknown): void {
    const reply = async (message: Msg): Promise<unknown> =>
      message.respond(JSON.stringify((await respond(question.parse(message.json()))) ?? null));
    this.nats.subscribe(subject, {
      callback: (error, message) => void (error || !this.isUp || reply(message).catch(() => undefined)),
    });
  }

  /** So that a cluster outlasts the loss of a server. One with fewer than three up refuses, and keeps the one copy. */
  async replicate(stream: string): Promise<void> {
    if (!this.nats.info?.cluster) return;
    const { streams } = await jetstreamManager(this.nats, { timeout: replyMs, checkAPI: false });
    const { config } = await streams.info(stream);
    if (config.num_replicas === 1) await streams.update(stream, { num_replicas: 3 }).catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.whileUp(() => this.nats.flush()).catch(() => undefined);
    this.#outage.abort(new Error("the connection to NATS was closed"));
    await this.nats.close();
  }

  async #watch(): Promise<void> {
    for await (const { type } of this.nats.status()) {
      if (type === "reconnect") {
        this.#outage = newOutage();
        const fault = exposureOf(this.nats, this.config);
        if (fault) this.#outage.abort(fault);
        else this.emit("up");
      } else if (type === "disconnect") {
        this.#outage.abort(new Error("NATS is down"));
        this.emit("down");
      }
    }
  }
}

/** NATS itself has said that nobody listens, which a timeout cannot tell. */
export const isUnheard = (error: unknown): boolean => error instanceof RequestError && error.isNoResponders();

function newOutage(): AbortController {
  const outage = new AbortController();
  setMaxListeners(0, outage.signal);
  return outage;
}
