import { type Reply, type ReplyName, type Session, SumeruError } from "@sumeru/core";
import type { z } from "zod";
import { explainIssue } from "../explain-issue.ts";
import type { House } from "../house.ts";
import { type Exchange, envelope, queryOf, reply, type Sent, sent } from "./exchange.ts";
import { readJson } from "./read-json.ts";

interface RouteInput<Query, Body> {
  house: House;
  http: Exchange;
  query: Query;
  /** Reads and checks the JSON body. An empty body is `{}`. */
  body(): Promise<Body>;
  param(name: string): string;
  /** The session that the path names. */
  session(): Session;
}

interface Declaration<Query, Body, Name extends ReplyName> {
  method: "get" | "post" | "delete";
  /** In OpenAPI's form, such as `/gateways/{name}`. */
  paths: string[];
  summary: string;
  description?: string;
  query?: z.ZodObject & z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The request headers that it reads, and what each does. */
  headers?: Record<string, string>;
  /** The media type of a body that is not JSON. */
  takes?: string;
  /** The envelope that a returned value is sent in. */
  reply?: Name;
  status?: 201 | 204;
  /** It needs no token: never, or for the requests that pass this test. */
  open?: true | ((http: Exchange) => boolean);
  /** The other envelopes and media types of a reply that it sends itself. */
  alsoReplies?: ReplyName;
  gives?: string[];
  /** Its other statuses that have no body, and what each means. */
  alsoEmpty?: Record<number, string>;
  handle(input: RouteInput<Query, Body>): Answer<Name> | Promise<Answer<Name>>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a route without a reply returns nothing
type Answer<Name extends ReplyName> = Sent | ([Name] extends [never] ? void : Reply<Name>);

export type Route = Omit<Declaration<unknown, unknown, ReplyName>, "handle"> & {
  respond(house: House, http: Exchange): Promise<void>;
};

/** A session's routes are served with and without its gateway, since an imported one may have none here. */
export const sessionPaths = (rest = ""): string[] => [`/gateways/{name}/sessions/{id}${rest}`, `/sessions/{id}${rest}`];

/** The one declaration that gives a route its types, its checks and its entry in the OpenAPI document. */
export function route<Query, Body, Name extends ReplyName = never>(declared: Declaration<Query, Body, Name>): Route {
  return {
    ...declared,
    async respond(house, http) {
      const answer = await declared.handle({
        house,
        http,
        query: check(declared.query, declared.query && givenValues(queryOf(http))),
        body: async () => check(declared.body, await readJson(http.request)),
        param: (name) => http.params[name] ?? "",
        session: () => house.sessions.find(http.params.id ?? "", http.params.name),
      });
      if (answer === sent) return;
      if (declared.reply) envelope(http, declared.reply, answer as Reply<Name>, declared.status);
      else reply(http, 204);
    },
  };
}

/** A form sends `?gateway=` for a field that was left empty. */
function givenValues(query: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));
}

function check<Value>(schema: z.ZodType<Value> | undefined, input: unknown): Value {
  const result = schema?.safeParse(input);
  if (!result?.error) return result?.data as Value;
  // Only now, since options slow every parse.
  const { issues } = schema?.safeParse(input, { error: explainIssue }).error ?? result.error;
  const faults = issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new SumeruError("invalid_request", faults.join("; "));
}
