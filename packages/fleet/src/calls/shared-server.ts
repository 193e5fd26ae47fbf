import { createServer } from "node:http";
import { maxHeadBytes } from "@sumeru/core";
import { createApp, type House, type Route } from "@sumeru/server";
import type { Tunnel } from "./tunnel.ts";

/** An HTTP server that listens on nothing. Gives the function that feeds it a tunnel. */
export function sharedServer(house: House, routes: Route[]): (tunnel: Tunnel) => void {
  // NATS has let the caller in, and the node in front has checked its token.
  const app = createApp(house, routes, () => undefined);
  const server = createServer({ requestTimeout: 0, maxHeaderSize: maxHeadBytes }, app);
  return (tunnel) =>
    server.emit(
      "connection",
      tunnel.once("hang-up", () => tunnel.destroy()),
    );
}
