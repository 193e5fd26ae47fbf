import {
  type Decision,
  isClosing,
  type MessageRequest,
  maxMessageBytes,
  type Reply,
  resultAt,
  SumeruError,
  type Turn,
} from "@sumeru/core";
import type { RunRecord, SessionTip, Store } from "@sumeru/store";
import type { Gateways } from "../gateway/gateways.ts";
import type { Secrets } from "../secrets.ts";
import { eventsOfRun, Follower, type Position } from "./follow.ts";
import type { LiveSessions } from "./live-sessions.ts";

/** Sending a message, and following and steering its run. */
export class Messages {
  /** Runs on their way to disk, by session and key, so that a retry that comes at once joins them too. */
  readonly #accepting = new Map<string, Promise<unknown>>();

  constructor(
    private readonly store: Store,
    private readonly gateways: Gateways,
    private readonly live: LiveSessions,
    private readonly secrets: Secrets,
  ) {}

  /** Resolves to the start of the message's run, once that is on disk. */
  async send(
    session: SessionTip,
    { content, queue = false }: MessageRequest,
    idempotencyKey?: string,
  ): Promise<Position> {
    if (Buffer.byteLength(content) > maxMessageBytes) throw messageTooLarge();
    if (idempotencyKey === undefined) return await this.#accept(session, content, queue, undefined);

    const slot = `${session.id} ${idempotencyKey}`;
    while (this.#accepting.has(slot)) await this.#accepting.get(slot);
    const earlier = this.store.findRun(session.id, { idempotencyKey });
    if (earlier) return this.#join(earlier, content);
    const accepted = this.#accept(session, content, queue, idempotencyKey);
    this.#accepting.set(
      slot,
      accepted.catch(() => undefined).then(() => this.#accepting.delete(slot)),
    );
    return accepted;
  }

  /** The rest of the run that an event belongs to, or all of it. Id 0 means all of the latest message's run. */
  resumeAt(session: SessionTip, eventId: number, isWhole: boolean): Position {
    const run = this.store.findRun(session.id, eventId === 0 ? "latest-message" : { eventId });
    if (!run) throw new SumeruError("invalid_last_event_id", `Session ${session.id} has had no message yet.`);
    return { runId: run.runId, after: isWhole || eventId === 0 ? run.firstEventId - 1 : eventId };
  }

  follow(session: SessionTip, position: Position, signal?: AbortSignal): Follower {
    const follower = new Follower(this.store, this.live.get(session.id), position);
    if (signal?.aborted) follower.stop();
    signal?.addEventListener("abort", follower.stop);
    return follower;
  }

  /** Follows a run from its start to its end. Any end but `done` is thrown. */
  async result(session: SessionTip, position: Position, signal: AbortSignal): Promise<Reply<"result">> {
    const turns: Turn[] = [];
    for await (const batch of this.follow(session, position, signal)) {
      for (const next of batch) {
        if (isClosing(next)) return resultAt(next, turns);
        if (next.event === "turn" && next.value.role !== "user") turns.push(next.value);
      }
    }
    const from = this.store.findRun(session.id, { runId: position.runId ?? "" })?.firstEventId;
    const wayOut = "It stays queued and runs after the restart: follow it with the header Last-Event-ID";
    throw new SumeruError("interrupted", `The server stopped before this message ran. ${wayOut}: ${from}`);
  }

  async cancel(session: SessionTip, runId: string | undefined): Promise<void> {
    if (runId !== undefined && !this.store.findRun(session.id, { runId })) {
      throw new SumeruError("not_found", `Session ${session.id} has no run ${runId}.`);
    }
    await this.live.peek(session.id)?.line?.cancel(new SumeruError("cancelled", "The run was cancelled."), runId);
  }

  async answer(session: SessionTip, requestId: string, decision: Decision): Promise<void> {
    if (await this.live.peek(session.id)?.line?.answer(requestId, decision)) return;
    throw new SumeruError(
      "not_found",
      `No permission request ${requestId} is open. It was answered, or its run ended.`,
    );
  }

  async #accept(session: SessionTip, content: string, queue: boolean, key: string | undefined): Promise<Position> {
    if (!this.live.lineOf(session.id).agent.alive) await this.gateways.of(session).assertAvailable();
    const runId = await this.live.lineOf(session.id).accept(content, queue, key);
    return { runId, after: session.lastEventId };
  }

  #join({ sessionId, runId, firstEventId }: RunRecord, content: string): Position {
    const [first] = eventsOfRun(this.store, sessionId, runId, firstEventId);
    const sent = first?.event === "turn" || first?.event === "queued" ? first.value.content : null;
    if (sent !== this.secrets.mask(content).toWellFormed()) {
      throw new SumeruError("invalid_request", "This Idempotency-Key came with another message before. Use a new key.");
    }
    return { runId, after: firstEventId - 1 };
  }
}

export function messageTooLarge(): SumeruError {
  return new SumeruError(
    "too_large",
    "A message may be 8 MiB. Put the text in a file in the session's folder instead.",
  );
}
