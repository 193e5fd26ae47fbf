import type { Readable } from "node:stream";
import { type CreateSessionRequest, type ForkRequest, type Session, SumeruError } from "@sumeru/core";
import { projectOfFolder } from "@sumeru/memory";
import type { SessionTip, Store } from "@sumeru/store";
import type { Gateways } from "../gateway/gateways.ts";
import { type LiveSessions, sessionMoved } from "./live-sessions.ts";

function unlessMoved<Found extends SessionTip>(session: Found): Found {
  if (session.movedTo) throw sessionMoved(session.id, session.movedTo);
  return session;
}

/** Opening, finding, forking and ending sessions. */
export class Sessions {
  constructor(
    private readonly store: Store,
    private readonly gateways: Gateways,
    private readonly live: LiveSessions,
  ) {}

  async create(gatewayName: string, { workspaceRoot, config }: CreateSessionRequest): Promise<Session> {
    const gateway = this.gateways.named(gatewayName);
    if (workspaceRoot && config?.cwd && workspaceRoot !== config.cwd) {
      throw new SumeruError(
        "invalid_request",
        "workspaceRoot and config.cwd name different folders. Give one of them.",
      );
    }
    await gateway.assertAvailable();
    const place = gateway.place({ ...config, cwd: workspaceRoot ?? config?.cwd });
    const project = (workspaceRoot ?? config?.cwd) ? projectOfFolder(place.cwd) : null;
    return this.store.createSession({ gateway: gateway.name, config: place, project });
  }

  /** The session, which must be on this gateway if one is named. */
  find(id: string, gatewayName?: string): Session {
    return unlessMoved(this.copyOf(id, gatewayName));
  }

  /** As `find`, but only as much of it as a message needs. */
  tip(id: string, gatewayName?: string): SessionTip {
    return unlessMoved(this.#checked(this.store.tip(id), id, gatewayName));
  }

  /** As `find`, but also the copy that a move has left here. */
  copyOf(id: string, gatewayName?: string): Session {
    return this.withStatus(this.#checked(this.store.session(id), id, gatewayName));
  }

  #checked<Found extends SessionTip>(session: Found | null, id: string, gatewayName?: string): Found {
    if (session && (gatewayName === undefined || session.gateway === gatewayName)) return session;
    const movedTo = this.store.move(id)?.to;
    if (movedTo) throw sessionMoved(id, movedTo);
    if (gatewayName !== undefined) this.gateways.named(gatewayName);
    const where = session ? ` on gateway "${gatewayName}". It is on "${session.gateway}"` : "";
    throw new SumeruError("session_not_found", `There is no session ${id}${where}. GET /sessions lists them.`);
  }

  withStatus<Stored extends Session>(session: Stored): Stored {
    return session.status === "idle" && this.live.peek(session.id)?.line?.busy
      ? { ...session, status: "active" }
      : session;
  }

  /** The fork works in the same folder, and keeps the model only on the same gateway. */
  async fork(source: Session, { atTurn = source.turns - 1, gateway: name, config }: ForkRequest): Promise<Session> {
    const gateway = this.gateways.named(name ?? source.gateway);
    if (atTurn < 0 || atTurn >= source.turns) {
      const turns = source.turns === 0 ? "no turns yet" : `turns 0 to ${source.turns - 1}`;
      throw new SumeruError("invalid_request", `atTurn: session ${source.id} has ${turns}.`);
    }
    await gateway.assertAvailable();
    const model = config?.model ?? (gateway.name === source.gateway ? source.config.model : undefined);
    const place = gateway.place({ cwd: config?.cwd, model }, source.config.cwd);
    const project = config?.cwd ? projectOfFolder(place.cwd) : this.store.memory.projectOf(source.id);
    return this.store.forkSession(source.id, atTurn, { gateway: gateway.name, config: place, project });
  }

  async import(bundle: Readable): Promise<Session> {
    const session = await this.store.importBundle(bundle);
    const live = this.live.peek(session.id);
    // A warm agent would not know the turns that the bundle added.
    if (live?.log.lastWrittenId !== session.lastEventId && !live?.line?.busy) await live?.line?.agent.close();
    live?.log.wakeReaders();
    return this.withStatus(session);
  }

  async close({ id, status }: Session): Promise<void> {
    if (status === "closed") return;
    await this.live.end(id, () => this.store.updateSession(id, { closed: true }));
  }

  /** Ends an idle session here, and marks it as gone to another node. */
  async leave({ id }: Session, node: string): Promise<void> {
    const live = this.live.peek(id);
    if (live?.closing || live?.line?.busy) {
      throw new SumeruError("session_busy", `Session ${id} is at work. Wait for it, or cancel it, and then move it.`);
    }
    const move = { count: (this.store.move(id)?.count ?? 0) + 1, to: node };
    await this.live.end(id, () => this.store.updateSession(id, { move }), node);
  }

  /** Resolves to the sessions that still hold some of its turns. */
  async purge(session: Session): Promise<string[]> {
    return this.live.end(session.id, () => this.store.purgeSession(session.id));
  }
}
