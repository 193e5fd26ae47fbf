// A client of its own, so that no retry or repair in the project's client can hide a fault. It is also lighter than fetch.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";

const agent = new Agent({ keepAlive: true, maxFreeSockets: 64 });

/** Resolves to the reply's head. */
export const ask = (method, url, { body, headers } = {}) =>
  new Promise((resolve, reject) => {
    request(url, { method, headers, agent }, resolve)
      .on("error", reject)
      .end(body?.constructor === Object ? JSON.stringify(body) : body);
  });

export async function envelopeOf(reply) {
  const body = await text(reply);
  return { status: reply.statusCode, value: body && JSON.parse(body).value };
}

/** Whether an error says no more than that the server has gone. */
export const isCutOff = ({ code }) => ["ECONNREFUSED", "ECONNRESET", "EPIPE"].includes(code);

/** A stream's events as `{ event, id, runId, at, value }`. The socket is read only as they are asked for. */
export async function* eventsOf(reply) {
  const parsed = [];
  const parser = createParser({ onEvent: (event) => parsed.push(event) });
  for await (const piece of reply.setEncoding("utf8")) {
    parser.feed(piece);
    for (const { event, id, data } of parsed.splice(0)) {
      const { runId, at, value } = JSON.parse(data);
      yield { event, id: id && Number(id), runId, at, value };
    }
  }
}

export const isClosing = ({ event }) => ["done", "suspend", "error"].includes(event);
