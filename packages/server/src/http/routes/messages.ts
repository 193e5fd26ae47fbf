import {
  cancelSchema,
  decisionRequestSchema,
  historyQuerySchema,
  messageSchema,
  type StreamEvent,
  SumeruError,
  type Turn,
} from "@sumeru/core";
import type { SessionTip } from "@sumeru/store";
import { z } from "zod";
import { callerGone, sendEvents } from "../event-stream.ts";
import { type Exchange, reply } from "../exchange.ts";
import { route, sessionPaths } from "../route.ts";

/** A page of history ends early at this size, so that huge turns cannot stall the server or fill its memory. */
const maxPageSize = 16 * 1024 * 1024;

/** Only Set-Cookie is ever a list. */
const headersOf = ({ request }: Exchange) => request.headers as Record<string, string | undefined>;

function eventIdIn(session: SessionTip, given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) <= session.lastEventId) return Number(given);
  const range = `a whole number from 0 to ${session.lastEventId}, this session's latest event`;
  throw new SumeruError("invalid_last_event_id", `Last-Event-ID must be ${range}.`);
}

function wantsJson(accepted = ""): boolean {
  const accept = accepted.toLowerCase();
  return accept.includes("application/json") && !accept.includes("text/event-stream");
}

const isNotOwnMessage = ({ event, value }: StreamEvent): boolean =>
  event !== "queued" && !(event === "turn" && value.role === "user");

function page(turns: Iterable<Turn>, limit: number): Turn[] {
  const taken: Turn[] = [];
  let size = 0;
  for (const turn of turns) {
    if (taken.length >= limit || size > maxPageSize) break;
    taken.push(turn);
    size += turn.content.length + (turn.toolCalls ?? []).reduce((sum, call) => sum + (call.output?.length ?? 0), 0);
  }
  return taken;
}

export const messageRoutes = [
  route({
    method: "post",
    paths: sessionPaths("/messages"),
    summary: "Send a message, and stream its run",
    description: "With `Accept: application/json`, it waits for the run's end and replies with the result.",
    headers: {
      "Last-Event-ID": "Starts no run, and sends the rest of this event's run. 0 means the latest message's.",
      "Idempotency-Key": "A retry with the same key joins the first run.",
    },
    body: messageSchema,
    reply: "result",
    gives: ["text/event-stream"],
    async handle({ house: { messages, sessions }, http, body, param }) {
      const session = sessions.tip(param("id"), http.params.name);
      const headers = headersOf(http);
      const eventId = eventIdIn(session, headers["last-event-id"]);
      const isJson = wantsJson(headers.accept);
      const position =
        eventId === undefined
          ? await messages.send(session, await body(), headers["idempotency-key"] || undefined)
          : messages.resumeAt(session, eventId, isJson);
      if (isJson) return messages.result(session, position, callerGone(http));
      return sendEvents(http, () => messages.follow(session, position), isNotOwnMessage);
    },
  }),
  route({
    method: "get",
    paths: sessionPaths("/messages"),
    summary: "A page of a session's turns",
    description: "A page also ends after 16 MiB of text, so go on from offset plus the number of turns.",
    query: historyQuerySchema,
    reply: "message-history",
    handle({ house, query: { offset, limit }, session }) {
      const { id, gateway, turns: total } = session();
      return { sessionId: id, gateway, total, offset, limit, turns: page(house.store.turns(id, offset), limit) };
    },
  }),
  route({
    method: "get",
    paths: sessionPaths("/events"),
    summary: "Stream the whole session, and then follow it live",
    headers: { "Last-Event-ID": "Start after this event." },
    query: z.object({
      after: z.string().optional().describe("As Last-Event-ID, which EventSource cannot set at first"),
    }),
    gives: ["text/event-stream"],
    alsoEmpty: { 204: "The session is closed, and has no event after that one" },
    handle({ house, http, query, session: find }) {
      const session = find();
      const after = eventIdIn(session, headersOf(http)["last-event-id"] || query.after) ?? 0;
      // Only this status stops EventSource from reconnecting.
      if (session.status === "closed" && after === session.lastEventId) return reply(http, 204);
      return sendEvents(http, () => house.messages.follow(session, { after }));
    },
  }),
  route({
    method: "post",
    paths: sessionPaths("/cancel"),
    summary: "Cancel a run",
    description: "It replies when the run has ended. Queued messages go on, unless `runId` names one.",
    body: cancelSchema,
    status: 204,
    handle: async ({ house, session, body }) => house.messages.cancel(session(), (await body()).runId),
  }),
  route({
    method: "post",
    paths: sessionPaths("/permissions/{requestId}"),
    summary: "Answer a permission request",
    body: decisionRequestSchema,
    status: 204,
    handle: async ({ house, session, param, body }) =>
      house.messages.answer(session(), param("requestId"), (await body()).decision),
  }),
];
