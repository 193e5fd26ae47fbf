import { type Exchange, reply } from "../exchange.ts";
import { route } from "../route.ts";

/** Java's own HTTP client also asks for HTML unless it is told otherwise. */
const isBrowser = ({ request: { headers } }: Exchange): boolean =>
  /^text\/html\b/.test(headers.accept ?? "") && !headers["user-agent"]?.startsWith("Java/");

export const instanceRoutes = [
  route({
    method: "get",
    paths: ["/"],
    summary: "The house's name, version and gateways",
    description: "A browser, which asks for `text/html`, is sent to the console.",
    open: isBrowser,
    reply: "instance",
    alsoEmpty: { 302: "To the console" },
    handle({ house: { config, version }, http }) {
      http.response.setHeader("Vary", "Accept");
      // Relative, so that it holds under a proxy's path prefix.
      if (isBrowser(http)) return reply(http, 302, { Location: "ui/" });
      return {
        name: config.name,
        version,
        gateways: config.gateways.map(({ name }) => name),
        node: config.fleet?.node,
      };
    },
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
