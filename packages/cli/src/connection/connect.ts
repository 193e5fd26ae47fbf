import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defaultUrl, SumeruClient } from "@sumeru/client";
import { messageOf } from "@sumeru/core";
import { CommandError } from "../exit-codes.ts";
import { note } from "../terminal/output.ts";
import { awaitingStart } from "./starting-house.ts";

/** What `clientCommand` adds. */
export interface ClientOptions {
  url?: string;
  node?: string;
  tokenFile?: string;
  json?: boolean;
  /** Only of the commands that can ask every node. */
  fleet?: boolean;
}

export function connect({ url, node, tokenFile }: ClientOptions, transport = awaitingStart): SumeruClient {
  const atNode = (base: string): string =>
    node ? `${base.replace(/\/+$/, "")}/nodes/${encodeURIComponent(node)}` : base;
  return new SumeruClient({
    url: (url || process.env.SUMERU_URL || defaultUrl).split(",").map(baseUrl).map(atNode),
    token: tokenFrom(tokenFile),
    transport,
    onConnection: (lost) => note(lost ? "Lost the house. Trying again…" : "The house is back."),
  });
}

/** A folder on another node is left as it was typed, since the current folder says nothing about that machine. */
export function folderFor({ node, fleet }: ClientOptions, typed: string): string {
  return node || fleet ? typed : resolve(typed);
}

function baseUrl(given: string): string {
  const text = given.includes("://") ? given.trim() : `http://${given.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname;
  throw new CommandError(`"${given}" is not a house's URL. Give one such as ${defaultUrl}.`, "usage");
}

/** There is no option for the token itself, since other users can read a command line. */
function tokenFrom(named: string | undefined): string | undefined {
  const { SUMERU_TOKEN, SUMERU_TOKEN_FILE } = process.env;
  const file = named ?? (SUMERU_TOKEN ? undefined : SUMERU_TOKEN_FILE);
  if (!file) return SUMERU_TOKEN;
  try {
    return readFileSync(file, "utf8").trim();
  } catch (error) {
    throw new CommandError(`Cannot read the token from ${file}: ${messageOf(error)}`, "usage");
  }
}
