import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction, Socket } from "node:net";
import { proxyUrlFor } from "@sumeru/adapter-kit";
import { type PrepareRequestFunction, type PrepareRequestFunctionResult, RequestError, Server } from "proxy-chain";
import { bareHost, type Endpoint, isPublic } from "./address.ts";

export interface Reach {
  /** Open wherever they are: the model, and what the user named. */
  endpoints: Endpoint[];
  /** Whether public addresses are open too. */
  internet: boolean;
  /** Says which proxy the lab itself must go through, if any. */
  env: Record<string, string>;
}

/** An HTTP proxy that takes connections which were accepted elsewhere, and lets through only what a trial may reach. */
export class TrialProxy extends Server {
  constructor(reach: Reach) {
    // A URL spells an address in one way, as the next proxy may do: `127.1.` is 127.0.0.1.
    const prepareRequestFunction: PrepareRequestFunction = ({ hostname, port, isHttp }) =>
      route(reach, new URL(`${isHttp ? "http" : "https"}://${hostname}:${port}`), port);
    super({ prepareRequestFunction });
  }

  accept(socket: Socket): void {
    this.server.emit("connection", socket);
  }

  /** The library drops a socket without a peer's address, and a Unix socket has none. */
  override onConnection(socket: Socket): void {
    this.registerConnection(socket);
  }
}

/** The library knows this error by its class's name, which the bundler may change. */
const failure = (message: string, status: number): Error =>
  Object.assign(new RequestError(message, status), { name: "RequestError" });

async function route(reach: Reach, url: URL, port: number): Promise<PrepareRequestFunctionResult> {
  const host = bareHost(url.hostname);
  const isNamed = reach.endpoints.some((endpoint) => endpoint.host === host && endpoint.port === port);
  const refusal = failure(`The lab's sandbox does not reach ${host}:${port}. --reach opens it.`, 403);
  if (!isNamed && !reach.internet) throw refusal;
  const addresses = await lookup(host, { all: true }).catch((): LookupAddress[] => []);
  const isNear = /(^|\.)localhost\.?$/.test(host) || !addresses.every(({ address }) => isPublic(address));
  if (isNear && !isNamed) throw refusal;

  const upstreamProxyUrl = proxyUrlFor(url, reach.env);
  if (upstreamProxyUrl) return { upstreamProxyUrl };
  const [first] = addresses;
  if (!first) throw failure(`${host} was not found.`, 502);
  // A second look-up could give another address than the ones that were judged.
  const dnsLookup: LookupFunction = (_host, { all }, done) =>
    process.nextTick(() => (all ? done(null, addresses) : done(null, first.address, first.family)));
  return { dnsLookup: dnsLookup as PrepareRequestFunctionResult["dnsLookup"] };
}
