import { logQuerySchema } from "@sumeru/core";
import { route, sessionPaths } from "../route.ts";

export const logRoute = route({
  method: "get",
  paths: sessionPaths("/log"),
  summary: "A page of a session's events, and what its open runs wait for",
  description:
    "It opens a long session at any turn. The reply is one snapshot: follow on from its session's lastEventId. " +
    "A page also ends after 1 MiB of text, but always holds a turn if there is one.",
  query: logQuerySchema,
  reply: "log-page",
  handle({ house, query: { offset: asked, limit }, session: find }) {
    const session = find();
    const offset = asked ?? Math.max(0, session.turns - limit);
    return { session, offset, ...house.store.logPage(session.id, { offset, limit }) };
  },
});
