// A move first closes the session here, and then hands its bundle over. So whatever breaks, at most one copy is open.
import type { Readable } from "node:stream";
import {
  createSessionSchema,
  type ErrorCode,
  type MoveRequest,
  moveSchema,
  type Session,
  SumeruError,
} from "@sumeru/core";
import { type House, type Route, route, sessionMoved, sessionPaths } from "@sumeru/server";
import { z } from "zod";
import { askNode } from "../calls/call.ts";
import type { Fleet } from "../fleet.ts";

/** After these, the other node may have the session. */
const inDoubt: ErrorCode[] = ["interrupted", "record_error", "internal_error"];

export function moveRoute(fleet: Fleet): Route {
  const moving = new Set<string>();
  return route({
    method: "post",
    paths: sessionPaths("/move"),
    summary: "Move an idle session to a folder on another node",
    description: "It keeps its id, and its old address answers `session_moved`. A move can safely be repeated.",
    body: moveSchema,
    reply: "session",
    async handle({ house, http, param, body }) {
      const request = await body();
      const { id } = house.sessions.copyOf(param("id"), http.params.name);
      if (moving.has(id)) throw new SumeruError("session_busy", `Session ${id} is being moved. Wait for that to end.`);
      moving.add(id);
      const moved = request.node === fleet.name ? takeBack(house, id, request) : send(fleet, house, id, request);
      return { ...(await moved.finally(() => moving.delete(id))), node: request.node };
    },
  });
}

function movable({ sessions }: House, id: string, { node, force }: MoveRequest): Session {
  const session = sessions.copyOf(id);
  if (session.movedTo && session.movedTo !== node && !force) throw sessionMoved(id, session.movedTo);
  if (session.status !== "closed" || session.movedTo) return session;
  throw new SumeruError("invalid_request", `Session ${id} is closed. Fork it, and move the fork.`);
}

const reopen = ({ store }: House, id: string): Promise<void> =>
  store.updateSession(id, { move: { count: store.move(id)?.count ?? 0, to: null } });

async function takeBack(house: House, id: string, request: MoveRequest): Promise<Session> {
  if (!movable(house, id, request).movedTo)
    throw new SumeruError("invalid_request", `Session ${id} is on node ${request.node} already.`);
  await reopen(house, id);
  return house.sessions.find(id);
}

async function send(fleet: Fleet, house: House, id: string, request: MoveRequest): Promise<Session> {
  const { node, config } = request;
  const { gateway, config: own } = movable(house, id, request);
  const place = { gateway, cwd: config?.cwd, model: config?.model ?? own.model };
  await askNode(fleet, node, { method: "GET", path: "/arrivals", query: place });

  // It may have been closed meanwhile.
  const session = movable(house, id, request);
  if (session.movedTo !== node) await house.sessions.leave(session, node);
  let body: Readable | undefined;
  try {
    ({ body } = await house.store.exportSession(id, "bundle"));
    const query = { ...place, count: house.store.move(id)?.count };
    return await askNode<"session">(fleet, node, { method: "POST", path: "/arrivals", query, body });
  } catch (error) {
    if (body && error instanceof SumeruError && inDoubt.includes(error.code)) {
      throw new SumeruError(error.code, `${error.message} The session is closed here. Repeat the move to finish it.`);
    }
    if (!session.movedTo) await reopen(house, id);
    throw error;
  } finally {
    body?.destroy();
  }
}

const placeSchema = createSessionSchema.shape.config.unwrap().unwrap().extend({ gateway: z.string() });

/** The other half, which only nodes call. */
export const arrivalRoutes = [
  route({
    method: "get",
    paths: ["/arrivals"],
    summary: "Whether a session could move here",
    query: placeSchema,
    reply: "health",
    async handle({ house, query: { gateway: name, ...config } }) {
      const gateway = house.gateways.named(name);
      await gateway.assertAvailable();
      if (config.cwd) gateway.place(config);
      return { status: "ok" as const };
    },
  }),
  route({
    method: "post",
    paths: ["/arrivals"],
    summary: "Take a session's bundle, and open it in a folder",
    query: placeSchema.extend({ count: z.coerce.number().int().positive() }),
    reply: "session",
    async handle({ house: { gateways, sessions, store }, http, query: { gateway, count, ...asked } }) {
      const config = gateways.named(gateway).place(asked);
      const { id } = await sessions.import(http.request);
      // The agent's own transcript is on the other node, so the next message hands the conversation over.
      if (count > (store.move(id)?.count ?? 0))
        await store.updateSession(id, { move: { count, to: null }, config, agentState: null });
      return sessions.copyOf(id);
    },
  }),
];
