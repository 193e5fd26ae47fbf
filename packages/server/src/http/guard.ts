import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { SetupError, SumeruError } from "@sumeru/core";
import type { Auth } from "../config/schema.ts";

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

/** Throws if listening on this address would leave the house open to strangers. */
export function checkExposure({ token }: Auth, host: string): void {
  if (token || isLoopback(host)) return;
  const risk = `On ${host}, anyone who can reach this machine could run its agents.`;
  throw new SetupError(`${risk} Set auth.token in the config, or listen on 127.0.0.1.`);
}

/** Throws unless the request is from someone who may use the house. `open` routes need no token. */
export type Guard = (request: IncomingMessage, open: boolean) => void;

export function createGuard({ token, trustLoopback, allowedHosts }: Auth, boundHost: string): Guard {
  const allowed = new Set(allowedHosts.map((host) => parseHost(host.replace(/^https?:\/\//, ""))?.hostname));
  const ownNames = [boundHost, hostname()].map((name) => name.toLowerCase());
  // A page can reach this server by pointing a name of its own at it, but not by way of an address.
  const isOurs = (name: string): boolean =>
    isLoopback(name) || (!isLoopback(boundHost) && (isIP(name.replace(/^\[|\]$/g, "")) > 0 || ownNames.includes(name)));
  const expected = token === undefined ? null : digest(token);

  let latest: { given: string; host: URL } | undefined;

  function checkHost(given = ""): URL {
    if (given === latest?.given) return latest.host;
    const host = parseHost(given);
    if (!host || !(isOurs(host.hostname) || allowed.has(host.hostname))) {
      throw new SumeruError("forbidden", `The Host "${given}" is not this house's. Add it to auth.allowedHosts.`);
    }
    latest = { given, host };
    return host;
  }

  return (request, open) => {
    const { headers, socket } = request;
    const host = checkHost(headers.host);
    if (headers.origin !== undefined) {
      const origin = parseHost(headers.origin.replace(/^https?:\/\//, ""));
      if (!origin || !(origin.host === host.host || allowed.has(origin.hostname))) {
        const wayOut = "If that is your proxy's public name, add it to auth.allowedHosts.";
        throw new SumeruError("forbidden", `Pages from ${headers.origin} may not call this house. ${wayOut}`);
      }
    }
    if (!expected) {
      if (!isProxied(request)) return;
      throw new SumeruError(
        "forbidden",
        "This request came through a proxy, and the house has no token. Set auth.token.",
      );
    }
    if (open || (trustLoopback && isLoopback(socket.remoteAddress ?? ""))) return;
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    if (given && timingSafeEqual(digest(given), expected)) return;
    const fault = given ? "That token is wrong." : "This house needs its token.";
    throw new SumeruError("unauthorized", `${fault} Send auth.token as the header "Authorization: Bearer TOKEN".`);
  };
}

/** By default nginx adds no header, but hardly a client still speaks HTTP/1.0 as it does. */
function isProxied({ headers, httpVersion }: IncomingMessage): boolean {
  if (httpVersion === "1.0" && headers.connection === "close") return true;
  return Object.keys(headers).some((name) => /^(forwarded|x-forwarded-.*|x-real-ip)$/.test(name));
}

function parseHost(host: string): URL | null {
  return /^[^@\s]+$/.test(host) && URL.canParse(`http://${host}`) ? new URL(`http://${host}`) : null;
}

/** Digests have one length, which a comparison in constant time needs. */
function digest(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}
