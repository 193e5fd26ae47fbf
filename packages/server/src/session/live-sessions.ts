import { type Session, SumeruError } from "@sumeru/core";
import type { Gateways } from "../gateway/gateways.ts";
import { inspectOpenRun, interruptedMessage } from "./recover.ts";
import { RunLine, type RunSurroundings } from "./run-line.ts";
import { SessionLog } from "./session-log.ts";

const sweepMs = 60_000;
/** A flood of sessions is swept sooner: whenever there are this many more than twice those that were last in use. */
const sweepSlack = 256;

/** What a session has in memory while it has readers, runs or an agent. All else about it is in the record. */
export interface LiveSession {
  log: SessionLog;
  line: RunLine | null;
  /** Set while the session is being closed. It takes no messages meanwhile. */
  closing: boolean;
  /** Set while it is being closed for a move to this node. */
  leavingFor?: string;
  /** The server is stopping, and nothing more will be written. */
  ended: boolean;
}

/** Never `session_not_found`, which a workflow takes as leave to start afresh. */
export function sessionMoved(id: string, node: string): SumeruError {
  return new SumeruError(
    "session_moved",
    `Session ${id} has moved to node ${node}. It is at /nodes/${node}/sessions/${id}.`,
  );
}

export class LiveSessions {
  readonly #sessions = new Map<string, LiveSession>();
  readonly #sweeper = setInterval(() => this.#sweep(), sweepMs).unref();
  #sweepAtSize = sweepSlack;
  #stopping = false;

  constructor(
    private readonly gateways: Gateways,
    private readonly house: RunSurroundings,
  ) {}

  peek(id: string): LiveSession | undefined {
    return this.#sessions.get(id);
  }

  get(id: string): LiveSession {
    const known = this.#sessions.get(id);
    if (known) return known;
    const log = new SessionLog(id, this.house.store, (error) => void live.line?.cancel(error));
    const live: LiveSession = { log, line: null, closing: false, ended: this.#stopping };
    this.#sessions.set(id, live);
    // Not at once, since the caller has yet to put this one to use.
    if (this.#sessions.size === this.#sweepAtSize) setImmediate(() => this.#sweep());
    return live;
  }

  /** Where the session's messages go. */
  lineOf(id: string): RunLine {
    if (this.#stopping)
      throw new SumeruError("interrupted", "The server is stopping. Send it again after the restart.");
    const session = this.house.store.tip(id);
    const live = this.get(id);
    const movedTo = live.leavingFor ?? session?.movedTo;
    if (movedTo) throw sessionMoved(id, movedTo);
    if (!session || session.status === "closed" || live.closing) {
      throw new SumeruError("session_not_found", `Session ${id} is closed. Open a new one, or fork this one.`);
    }
    live.line ??= new RunLine(live.log, this.gateways.of(session), this.house);
    return live.line;
  }

  /** Ends a session's runs and agent, and then makes the change that closes it for good. */
  async end<Result>(id: string, change: () => Promise<Result>, leavingFor?: string): Promise<Result> {
    const live = this.get(id);
    live.closing = true;
    live.leavingFor = leavingFor;
    try {
      await live.line?.halt(new SumeruError("cancelled", "The session was closed."), "drop");
      await live.log.flush();
      return await change();
    } finally {
      // What a full disk held back is still written when there is room, unless the session has been purged.
      if (!this.house.store.session(id)) await live.log.close();
      live.line = null;
      live.closing = false;
      live.leavingFor = undefined;
      live.log.wakeReaders();
    }
  }

  /** Closes the runs that the last server left open, and then starts the messages that it left queued. */
  async recover(): Promise<void> {
    const runs = this.house.store.openRuns().map((run) => ({ ...run, ...inspectOpenRun(this.house.store, run) }));
    const mayRun = (session: Session | null): boolean =>
      session?.status === "idle" && this.gateways.has(session.gateway);
    const toRun = runs.filter((run) => run.queued !== null && mayRun(this.house.store.session(run.sessionId)));
    const toClose = runs.filter((run) => !toRun.includes(run));
    await Promise.all(toClose.flatMap((run) => run.closing.map((entry) => this.get(run.sessionId).log.write(entry))));
    for (const run of toRun) this.lineOf(run.sessionId).requeue(run.runId, run.queued ?? "");
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    clearInterval(this.#sweeper);
    await Promise.all(
      [...this.#sessions.values()].map(async (live) => {
        await live.line?.halt(new SumeruError("interrupted", interruptedMessage), "keep");
        await live.log.close();
        live.ended = true;
        live.log.wakeReaders();
      }),
    );
  }

  #sweep(): void {
    for (const [id, { log, line, closing }] of this.#sessions) {
      const inUse = closing || log.hasReaders || !log.settled || line?.busy || line?.agent.alive;
      if (!inUse) this.#sessions.delete(id);
    }
    this.#sweepAtSize = 2 * this.#sessions.size + sweepSlack;
  }
}
