import { route } from "../route.ts";

export const instanceRoutes = [
  route({
    method: "get",
    paths: ["/"],
    summary: "The house's name, version and gateways",
    reply: "instance",
    handle: ({ house: { config, version } }) => ({
      name: config.name,
      version,
      gateways: config.gateways.map(({ name }) => name),
    }),
  }),
  route({
    method: "get",
    paths: ["/health"],
    summary: "Whether the house is up",
    open: true,
    reply: "health",
    handle: () => ({ status: "ok" as const }),
  }),
  route({
    method: "get",
    paths: ["/gateways"],
    summary: "The gateways, in the config file's order",
    reply: "gateway-list",
    handle: ({ house: { gateways } }) => Promise.all(gateways.all.map((gateway) => gateways.describe(gateway))),
  }),
  route({
    method: "get",
    paths: ["/gateways/{name}"],
    summary: "One gateway",
    reply: "gateway",
    handle: ({ house: { gateways }, param }) => gateways.describe(gateways.named(param("name"))),
  }),
];
