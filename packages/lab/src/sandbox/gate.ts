import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SetupError } from "@sumeru/core";
import { type Endpoint, isLoopback } from "./address.ts";
import type { Mount } from "./mounts.ts";
import { installOf } from "./program.ts";
import type { Reach, TrialProxy } from "./proxy.ts";

const socketsInside = "/run/sumeru/gate";
const relayInside = "/run/sumeru/relay.mjs";

/** A sandbox's only way out: Unix sockets that the lab listens on, and that a relay inside offers as ports. */
export interface Gate {
  mounts: Mount[];
  /** The install of the Node that runs the relay. */
  paths: string[];
  /** Goes between the sandbox's wrapper and the command. */
  relay: string[];
  close(): void;
}

/** An endpoint on loopback appears at the same address inside, so the agent's own settings hold. The rest is proxied. */
export async function openGate(reach: Reach, scratch: string): Promise<Gate> {
  const local = reach.endpoints.filter(({ host }) => isLoopback(host));
  const privileged = local.find(({ port }) => port < 1024);
  if (privileged) {
    throw new SetupError(
      `The sandbox cannot offer port ${privileged.port} of ${privileged.host}. Serve it on one above 1023.`,
    );
  }
  // Loading it takes a while, and a trial with its model on this machine may never need it.
  let proxy: Promise<TrialProxy> | undefined;
  const toProxy = async (socket: Socket): Promise<void> => {
    proxy ??= import("./proxy.ts").then(({ TrialProxy }) => new TrialProxy(reach));
    (await proxy).accept(socket);
  };
  const doors = new Map<string, (socket: Socket) => void>([
    ["proxy", toProxy],
    ...local.map((endpoint) => [doorOf(endpoint), (socket: Socket) => forward(socket, endpoint)] as const),
  ]);

  const folder = mkdtempSync(join(scratch, "gate-"));
  const open = new Set<Socket>();
  const servers = [...doors].map(([name, accept]) =>
    createServer({ allowHalfOpen: true }, (socket) => {
      open.add(socket.on("error", () => undefined).once("close", () => open.delete(socket)));
      accept(socket);
    }).listen(join(folder, name)),
  );
  await Promise.all(servers.map((server) => once(server, "listening")));
  return {
    mounts: [
      ["--ro-bind", folder, socketsInside],
      ["--ro-bind", fileURLToPath(new URL("sandbox-relay.js", import.meta.url)), relayInside],
    ],
    paths: installOf(process.execPath),
    relay: [process.execPath, relayInside, socketsInside],
    close() {
      for (const server of servers) server.close();
      for (const socket of open) socket.destroy();
    },
  };
}

const doorOf = ({ host, port }: Endpoint): string =>
  `${/^(localhost|0\.0\.0\.0)$/.test(host) ? "127.0.0.1" : host}@${port}`;

function forward(inside: Socket, endpoint: Endpoint): void {
  const outside = connect({ ...endpoint, allowHalfOpen: true, noDelay: true });
  inside.pipe(outside).pipe(inside);
  outside.on("error", () => inside.destroy());
  inside.once("close", () => outside.destroy());
}
