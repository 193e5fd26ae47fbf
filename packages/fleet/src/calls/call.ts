import { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { messageOf, type Reply, type ReplyName, replySchemas, SumeruError } from "@sumeru/core";
import type { Fleet } from "../fleet.ts";
import { Absent } from "./tunnel.ts";

interface Call {
  method?: string;
  path: string;
  headers: OutgoingHttpHeaders;
  signal?: AbortSignal;
}

/** One HTTP request to a node, on a tunnel of its own. `write` sends the body. Resolves when the reply begins. */
export function callNode(
  fleet: Fleet,
  node: string,
  call: Call,
  write: (request: ClientRequest) => void,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const createConnection = (): Socket => tunnel as unknown as Socket;
    const tunnel = fleet.dial(node);
    write(request({ ...call, createConnection }, resolve).on("error", (error) => reject(failureOf(node, error))));
  });
}

/** Only `node_unavailable` promises that the request did not arrive. */
function failureOf(node: string, error: Error): SumeruError {
  return error instanceof Absent
    ? new SumeruError("node_unavailable", `No node "${node}" is in the fleet now. GET /nodes lists the live ones.`)
    : new SumeruError("interrupted", `The call to node ${node} broke off: ${messageOf(error)}. It may have arrived.`);
}

interface Question {
  method: "GET" | "POST";
  path: string;
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: Readable | object;
  signal?: AbortSignal;
}

/** The value in a node's reply. Its refusal is thrown as it is. */
export async function askNode<Name extends ReplyName>(
  fleet: Fleet,
  node: string,
  { path, query = {}, body, ...call }: Question,
): Promise<Reply<Name>> {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || value === null ? [] : [[name, `${value}`]],
  );
  const reply = await callNode(
    fleet,
    node,
    { ...call, path: `${path}?${new URLSearchParams(given)}`, headers: {} },
    (sent) => {
      if (body instanceof Readable) body.on("error", (error) => sent.destroy(error)).pipe(sent);
      else sent.end(JSON.stringify(body));
    },
  );
  const { type, value } = (await json(reply).catch((error: Error) => Promise.reject(failureOf(node, error)))) as {
    type: string;
    value: unknown;
  };
  if (type !== "@sumeru/error") return value as Reply<Name>;
  const { error, message } = replySchemas.error.parse(value);
  throw new SumeruError(error, `Node ${node}: ${message}`);
}
