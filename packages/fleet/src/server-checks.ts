import { readFileSync } from "node:fs";
import { jetstreamManager } from "@nats-io/jetstream";
import { type Authenticator, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { SetupError } from "@sumeru/core";
import { type FleetConfig, isLoopback } from "@sumeru/server";

/** The file is read at each connection, since a login may expire and be renewed. */
export function credsFrom(file: string): Authenticator {
  // The library's parser takes only LF, and one after the last line.
  const authenticator = credsAuthenticator(() => Buffer.from(`${readFileSync(file, "utf8").replaceAll("\r", "")}\n`));
  try {
    authenticator("a nonce");
    return authenticator;
  } catch {
    throw new SetupError(`fleet.credsFile: ${file} is not a NATS .creds file, with a user's JWT and seed.`);
  }
}

/** Why strangers could run this node's agents through that server, by its own word, if they could. */
export function exposureOf(nats: NatsConnection, { password, token, credsFile, tls }: FleetConfig): SetupError | null {
  const { host = "", connect_urls: others = [], auth_required, tls_verify } = nats.info ?? {};
  const risk = "asks for no credentials, so anyone who reaches it could run this node's agents.";
  if (password || token || credsFile || tls?.keyFile) {
    return auth_required || tls_verify ? null : faultAt(nats, `${risk} Make it require them.`);
  }
  const open = [host, ...others.map((address) => address.replace(/:\d+$/, ""))].find((name) => !isLoopback(name));
  const wayOut = "Start it with -a 127.0.0.1, or with --auth TOKEN and set fleet.token.";
  return open === undefined ? null : faultAt(nats, `listens on ${open} and ${risk} ${wayOut}`);
}

/** A cluster that has no leader yet fails in other ways, which pass. */
export async function jetStreamFaultOf(nats: NatsConnection, timeout: number): Promise<SetupError | null> {
  if (!nats.info?.jetstream) return faultAt(nats, "has no JetStream. Start it with -js.");
  const isDenied = await jetstreamManager(nats, { timeout }).then(
    () => false,
    (error: Error) => error.name === "JetStreamNotEnabled",
  );
  return isDenied ? faultAt(nats, "has no JetStream for this account. Give the account disk storage.") : null;
}

const faultAt = (nats: NatsConnection, fault: string): SetupError =>
  new SetupError(`NATS at ${nats.getServer()} ${fault}`);
