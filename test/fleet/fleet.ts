import { afterAll, test as vitestTest } from "vitest";
import { cleanUp } from "../support/house.ts";
import { natsServer, startNats } from "../support/nats.ts";

export const test = vitestTest.skipIf(!natsServer);

const servers = [];
afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  await cleanUp();
});

/** It is stopped when the file's tests have ended. */
export async function nats(options) {
  const server = await startNats(options);
  servers.push(server);
  return server;
}

/** A server with these nodes on it, which come by their names. Without nats-server, nothing. */
export async function fleetOf(nodes) {
  if (!natsServer) return {};
  const server = await nats();
  const started = Object.entries(nodes).map(async ([name, options]) => [name, await server.node(name, options)]);
  return { server, ...Object.fromEntries(await Promise.all(started)) };
}

export const idOf = (session) => session.split("/").at(-1);
export const namesAt = async (house) => (await house.get("/nodes")).map?.(({ name }) => name);
export const refusal = ({ status, value }) => `${status} ${value?.error}`;

/** Opens a session on a node by way of another, and gives its path there. */
export async function openOn(front, node, body) {
  const { value } = await front.call("POST", `/nodes/${node}/gateways/demo/sessions`, body);
  return `/nodes/${node}/gateways/demo/sessions/${value.id}`;
}
