// A move first closes the session here, and then hands its bundle over. So whatever breaks, at most one copy is open.
import { createSessionSchema, type MoveRequest, messageOf, moveSchema, type Session, SumeruError } from "@sumeru/core";
import { type House, type Route, route, sessionMoved, sessionPaths } from "@sumeru/server";
import { z } from "zod";
import { askNode } from "../calls/call.ts";
import type { Fleet } from "../fleet.ts";

export const moveRoute = (fleet: Fleet): Route =>
  route({
    method: "post",
    paths: sessionPaths("/move"),
    summary: "Move an idle session to a folder on another node",
    description: "It keeps its id, and its old address answers `session_moved`. A move can safely be repeated.",
    body: moveSchema,
    reply: "session",
    async handle({ house, http, param, body }) {
      const request = await body();
      return {
        ...(await move(fleet, house, () => house.sessions.copyOf(param("id"), http.req.param("name")), request)),
        node: request.node,
      };
    },
  });

async function move(
  fleet: Fleet,
  house: House,
  find: () => Session,
  { node, config, force }: MoveRequest,
): Promise<Session> {
  const movable = (): Session => {
    const session = find();
    if (session.movedTo && session.movedTo !== node && !force) throw sessionMoved(session.id, session.movedTo);
    if (session.status !== "closed" || session.movedTo) return session;
    throw new SumeruError("invalid_request", `Session ${session.id} is closed. Fork it, and move the fork.`);
  };
  const { id, gateway, config: own, movedTo } = movable();
  const reopen = (count: number) => house.store.updateSession(id, { move: { count, to: null } });
  if (node === fleet.name) {
    if (!movedTo) throw new SumeruError("invalid_request", `Session ${id} is on node ${node} already.`);
    await reopen(house.store.move(id)?.count ?? 0);
    return find();
  }

  const place = { gateway, cwd: config?.cwd, model: config?.model ?? own.model };
  await askNode(fleet.switchboard, node, { method: "GET", path: "/arrivals", query: place });
  const session = movable();
  const isRepeat = session.movedTo === node;
  const count = isRepeat ? (house.store.move(id)?.count ?? 0) : await house.sessions.leave(session, node);
  let bundle: Awaited<ReturnType<House["store"]["exportSession"]>> | undefined;
  try {
    bundle = await house.store.exportSession(id, "bundle");
    return await askNode<"session">(fleet.switchboard, node, {
      method: "POST",
      path: "/arrivals",
      query: { ...place, count },
      body: bundle.body,
    });
  } catch (error) {
    if (error instanceof SumeruError && error.code === "interrupted") {
      throw new SumeruError(
        "interrupted",
        `${messageOf(error)} The session is closed here. Repeat the move to finish it.`,
      );
    }
    if (!session.movedTo) await reopen(count);
    throw error;
  } finally {
    bundle?.body.destroy();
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
      const { id } = await sessions.import(http.env.incoming);
      // The agent's own transcript is on the other node, so the next message hands the conversation over.
      if (count > (store.move(id)?.count ?? 0))
        await store.updateSession(id, { move: { count, to: null }, config, agentState: null });
      return sessions.copyOf(id);
    },
  }),
];
