import {
  type CreateSessionRequest,
  type EventValue,
  type ExportFormat,
  type FleetNode,
  type ForkRequest,
  type Gateway,
  isClosing,
  type MoveRequest,
  type Reply,
  type SearchRequest,
  type Session,
  type StreamEvent,
  SumeruError,
  type Turn,
} from "@sumeru/core";
import { type Abortable, type CallOptions, Connection, type ConnectionOptions, type Method } from "./connection.ts";
import { type Download, downloadOf } from "./download.ts";
import { resultOf } from "./result.ts";
import { type ResumeOptions, resuming, type StreamOptions, type StreamPlan } from "./resume.ts";
import { failingAs, textOf, type Upload } from "./transport.ts";

export interface ClientOptions extends ConnectionOptions, ResumeOptions {}

export interface SendOptions extends StreamOptions {
  /** Wait behind a running message, where it would otherwise be `session_busy`. */
  queue?: boolean;
  /** By default a new one. Give your own to join the same run from another process. */
  idempotencyKey?: string;
}

export interface AskOptions extends SendOptions {
  /** Answers the agent's questions. Without it they are left to somebody else, or time out. */
  onPermission?(question: EventValue<"permission">): Answer | Promise<Answer>;
}

export type Answer = "allow" | "deny";
export type Events = AsyncGenerator<StreamEvent, void>;
type Page = Abortable & { offset?: number; limit?: number };
type After = StreamOptions & { after?: number };

/** A house's API. Each method takes a `signal`, which ends the waiting and never cancels a run. */
export class SumeruClient {
  readonly #connection: Connection;
  readonly #resumeOptions: ResumeOptions;

  constructor({ url, token, transport, ...resumeOptions }: ClientOptions = {}) {
    this.#connection = new Connection({ url, token, transport });
    this.#resumeOptions = resumeOptions;
  }

  /** The base URL in use. */
  get url(): string {
    return this.#connection.url;
  }

  /** Calls any route, such as `/memory/recall`, and resolves to the value in its reply's envelope. */
  call<Value = void>(method: Method, path: string, options?: CallOptions): Promise<Value> {
    return this.#connection.call(method, path, options);
  }

  /** Calls any route that replies with a file. */
  async download(method: Method, path: string, options?: CallOptions): Promise<Download> {
    return downloadOf(await this.#connection.open(method, path, options));
  }

  instance(options?: Abortable): Promise<Reply<"instance">> {
    return this.call("GET", "/", options);
  }

  health(options?: Abortable): Promise<Reply<"health">> {
    return this.call("GET", "/health", options);
  }

  gateways(options?: Abortable): Promise<Gateway[]> {
    return this.call("GET", "/gateways", options);
  }

  gateway(name: string, options?: Abortable): Promise<Gateway> {
    return this.call("GET", gatewayPath(name), options);
  }

  createSession(gateway: string, { signal, ...config }: NewSession & Abortable = {}): Promise<Session> {
    return this.call("POST", `${gatewayPath(gateway)}/sessions`, { json: { config }, signal });
  }

  /** One gateway's sessions, oldest first. `search` without `q` lists all, the latest active first. */
  sessions(gateway: string, { signal, ...query }: Page = {}): Promise<Session[]> {
    return this.call("GET", `${gatewayPath(gateway)}/sessions`, { query, signal });
  }

  session(id: string, options?: Abortable): Promise<Session> {
    return this.call("GET", sessionPath(id), options);
  }

  search({ signal, ...query }: SearchRequest & Abortable = {}): Promise<Reply<"search-result">> {
    return this.call("GET", "/sessions", { query, signal });
  }

  /** The events of a message's run, up to its closing event. The message leaves when the loop over them begins. */
  send(id: string, content: string, { queue, idempotencyKey = newKey(), ...options }: SendOptions = {}): Events {
    const path = `${sessionPath(id)}/messages`;
    const message = { json: { content, queue }, headers: { "idempotency-key": idempotencyKey } };
    const request: StreamPlan["request"] = (last) => ({
      method: "POST",
      path,
      ...(last === undefined ? message : since(last)),
    });
    return this.#stream({ request, isLast: isClosing }, options);
  }

  /** Sends a message and resolves to its answer. Any end but `done` is thrown. */
  ask(id: string, content: string, { onPermission, ...options }: AskOptions = {}): Promise<Reply<"result">> {
    return resultOf(this.send(id, content, options), async (question) => {
      if (!onPermission) return;
      await this.answer(id, question.requestId, await onPermission(question), { signal: options.signal }).catch(
        (error: unknown) => {
          // Somebody else has answered, or the run has ended, and its events say which.
          if (!(error instanceof SumeruError && error.code === "not_found")) throw error;
        },
      );
    });
  }

  /** The rest of the run that event `after` belongs to. By default, all of the latest message's run. */
  resume(id: string, { after = 0, ...options }: After = {}): Events {
    const path = `${sessionPath(id)}/messages`;
    // A run that has ended and a queued one whose server is stopping both give an empty stream.
    const isOver = async (): Promise<boolean> => {
      for await (const event of this.follow(id, { ...options, after: Math.max(0, after - 1) })) {
        if (event.id) return isClosing(event);
      }
      return true;
    };
    const request: StreamPlan["request"] = (last) => ({ method: "POST", path, ...since(last) });
    return this.#stream({ after, request, isLast: isClosing, isOver }, options);
  }

  /** A session's events after event `after`, users' turns too, and then live until the session is closed. */
  follow(id: string, { after = 0, ...options }: After = {}): Events {
    const path = `${sessionPath(id)}/events`;
    return this.#stream({ after, request: (last) => ({ method: "GET", path, ...since(last) }) }, options);
  }

  history(id: string, { signal, ...query }: Page = {}): Promise<Reply<"message-history">> {
    return this.call("GET", `${sessionPath(id)}/messages`, { query, signal });
  }

  /** Every turn from `offset` on, fetched a page at a time. */
  async *turns(id: string, { offset = 0, signal }: Omit<Page, "limit"> = {}): AsyncGenerator<Turn, void> {
    for (let next = offset; ; ) {
      const { turns, total } = await this.history(id, { offset: next, signal });
      yield* turns;
      next += turns.length;
      if (next >= total || turns.length === 0) return;
    }
  }

  /** Cancels one run, or else the running one. Resolves when it has ended. */
  cancel(id: string, { runId, signal }: Abortable & { runId?: string } = {}): Promise<void> {
    return this.call("POST", `${sessionPath(id)}/cancel`, { json: { runId }, signal });
  }

  /** Answers a `permission` event. */
  answer(id: string, requestId: string, decision: Answer, options?: Abortable): Promise<void> {
    return this.call("POST", `${sessionPath(id)}/permissions/${segment(requestId)}`, {
      json: { decision },
      ...options,
    });
  }

  fork(id: string, { signal, ...json }: ForkRequest & Abortable = {}): Promise<Session> {
    return this.call("POST", `${sessionPath(id)}/fork`, { json, signal });
  }

  /** Ends a session's agent. The session can still be read, searched and exported. */
  close(id: string, options?: Abortable): Promise<void> {
    return this.call("DELETE", sessionPath(id), options);
  }

  /** Erases a session. `keptBy` lists the forks that still hold some of its turns. */
  async purge(id: string, options?: Abortable): Promise<{ keptBy: string[] }> {
    const reply = await this.#connection.open("DELETE", sessionPath(id), { query: { purge: true }, ...options });
    await textOf(reply.body);
    return { keptBy: reply.header("x-sumeru-kept-by")?.split(", ") ?? [] };
  }

  async export(id: string, { format, signal }: Abortable & { format?: ExportFormat } = {}): Promise<Download> {
    const reply = await this.#connection.open("POST", `${sessionPath(id)}/export`, { query: { format }, signal });
    // A file that has begun can only break off, so the house is asked whether a purge was the cause.
    const explain = async (cause: unknown): Promise<never> => {
      const isGone = await this.session(id, { signal }).then(
        () => false,
        (error) => error?.code === "session_not_found",
      );
      throw isGone ? new SumeruError("session_not_found", `The session ${id} was purged during its export.`) : cause;
    };
    return downloadOf({ ...reply, body: failingAs(explain, reply.body) });
  }

  import(bundle: Upload, options?: Abortable): Promise<Session> {
    return this.call("POST", "/import", {
      upload: bundle,
      headers: { "content-type": "application/gzip" },
      ...options,
    });
  }

  /** The payload of one node of the record. */
  node(hash: string, options?: Abortable): Promise<unknown> {
    return this.call("GET", `/ocas/${segment(hash)}`, options);
  }

  usage({ days, signal }: Abortable & { days?: number } = {}): Promise<Reply<"usage">> {
    return this.call("GET", "/usage", { query: { days }, signal });
  }

  /** The fleet's live nodes. A client whose `url` ends in `/nodes/NAME` calls one of them. */
  nodes(options?: Abortable): Promise<FleetNode[]> {
    return this.call("GET", "/nodes", options);
  }

  /** Opens a session on the least loaded node that shares the gateway. The session's `node` says which. */
  createInFleet(gateway: string, { signal, ...config }: NewSession & Abortable = {}): Promise<Session> {
    return this.call("POST", `/fleet${gatewayPath(gateway)}/sessions`, { json: { config }, signal });
  }

  move(id: string, { signal, ...json }: MoveRequest & Abortable): Promise<Session> {
    return this.call("POST", `${sessionPath(id)}/move`, { json, signal });
  }

  verify(options?: Abortable): Promise<Reply<"verification">> {
    return this.call("POST", "/verify", options);
  }

  reindex(options?: Abortable): Promise<Reply<"reindexed">> {
    return this.call("POST", "/reindex", options);
  }

  backup(options?: Abortable): Promise<Download> {
    return this.download("POST", "/backup", options);
  }

  #stream(plan: StreamPlan, options: StreamOptions): Events {
    return resuming(this.#connection, plan, { ...this.#resumeOptions, ...options });
  }
}

type NewSession = NonNullable<CreateSessionRequest["config"]>;

const gatewayPath = (name: string): string => `/gateways/${segment(name)}`;
const sessionPath = (id: string): string => `/sessions/${segment(id)}`;
const since = (lastEventId = 0): CallOptions => ({ headers: { "last-event-id": `${lastEventId}` } });
/** `randomUUID` is missing from pages that are served without TLS. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** No escape keeps these three from naming another route. */
function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new SumeruError("invalid_request", `"${name}" is neither a name nor an id.`);
  return encodeURIComponent(name);
}
