// One lean client for both servers. It keeps a stream's bytes, so that they can be parsed after the clock has stopped.
import { Agent, request } from "node:http";
import { createParser } from "eventsource-parser";

const agent = new Agent({ keepAlive: true });

export function send(method, url, body, headers) {
  return new Promise((resolve, reject) => {
    const options = { method, agent, timeout: 60_000, headers: { "content-type": "application/json", ...headers } };
    const outgoing = request(url, options, resolve);
    outgoing
      .on("timeout", () => outgoing.destroy(new Error(`${method} ${url} got no answer`)))
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

export function bodyOf(response) {
  const pieces = [];
  return new Promise((resolve, reject) => {
    response.on("data", (piece) => pieces.push(piece)).on("error", reject);
    response.on("end", () => resolve(Buffer.concat(pieces)));
  });
}

export async function call(...args) {
  const response = await send(...args);
  const text = `${await bodyOf(response)}`;
  if (response.statusCode >= 300) throw new Error(`${response.statusCode} ${text}`);
  return text && JSON.parse(text);
}

export function eventsIn(bytes) {
  const events = [];
  createParser({ onEvent: ({ event, data }) => events.push({ event, ...JSON.parse(data) }) }).feed(`${bytes}`);
  return events;
}
