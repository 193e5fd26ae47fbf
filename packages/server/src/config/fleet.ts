import { readFileSync } from "node:fs";
import { messageOf, nodeNameSchema } from "@sumeru/core";
import { z } from "zod";
import { suggest } from "../explain-issue.ts";
import { isLoopback } from "../http/guard.ts";
import type { GatewayConfig } from "./load.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

const secret = z.string().min(8, "it needs 8 characters or more, or masking it would garble ordinary text");
const file = z.string().min(1).optional();

export const fleetSchema = z.strictObject({
  servers: z.array(z.string()).min(1).describe("NATS servers with JetStream, as nats://HOST:PORT or tls://HOST:PORT"),
  node: nodeNameSchema.describe("This house's name in the fleet"),
  share: z.array(z.string()).default([]).describe("The gateways that other nodes may use"),
  user: z.string().min(1).optional(),
  password: secret.optional(),
  token: secret.optional(),
  credsFile: file.describe("A NATS .creds file"),
  tls: z.strictObject({ caFile: file, certFile: file, keyFile: file }).optional(),
  trials: z.boolean().default(false).describe("Take other nodes' trials, on the shared gateways"),
  lab: z
    .strictObject({
      parallel: z.int().min(1).max(256).default(4).describe("Trials at once"),
      sandbox: z.boolean().default(true).describe("Without it, trials have this user's files and network"),
      offline: z.boolean().default(false).describe("Trials reach only their models"),
      mount: z.array(z.string()).default([]).describe("Further files and folders that trials may read"),
    })
    .prefault({})
    .describe("How it runs them"),
});
export type FleetConfig = z.infer<typeof fleetSchema>;

interface CheckedFleet {
  /** With its paths resolved, and `tls` set if it is to be used. */
  fleet: FleetConfig;
  /** Pairs of name and value. */
  credentials: [string, string][];
}

export function checkFleet(yaml: YamlFile, fleet: FleetConfig): CheckedFleet {
  const { user, password, token } = fleet;
  const urls = fleet.servers.map((server, index) => serverAt(yaml, ["fleet", "servers", index], server));
  if (urls.some(({ protocol }) => protocol === "tls:")) fleet.tls ??= {};
  const { tls, lab } = fleet;
  if (!user !== !password) yaml.fail(["fleet", user ? "user" : "password"], "give both user and password");
  if ([password, token, fleet.credsFile].filter(Boolean).length > 1) {
    yaml.fail(["fleet"], "give only one of token, credsFile, and user with password");
  }
  if (!tls?.certFile !== !tls?.keyFile) yaml.fail(["fleet", "tls"], "give both certFile and keyFile");

  const remote = urls.findIndex(({ hostname }) => !isLoopback(hostname));
  const lacks = [
    !(password || token || fleet.credsFile || tls?.keyFile) && "credentials (token, user and password, or credsFile)",
    !tls && "TLS (tls://HOST:PORT)",
  ].filter(Boolean);
  if (remote >= 0 && lacks.length > 0) {
    const risk = "whoever can publish to a node can run its agents";
    yaml.fail(["fleet", "servers", remote], `${risk}, so a server off this machine needs ${lacks.join(" and ")}`);
  }

  const read = <Key extends string>(holder: { [_ in Key]?: string }, key: Key, ...at: string[]): string => {
    const path = holder[key] && yaml.resolvePath(holder[key]);
    holder[key] = path;
    try {
      return path ? readFileSync(path, "utf8") : "";
    } catch (error) {
      return yaml.fail(["fleet", ...at, key], messageOf(error));
    }
  };
  const keys = [read(fleet, "credsFile"), tls && read(tls, "keyFile", "tls")].join("\n");
  if (tls) for (const key of ["caFile", "certFile"] as const) read(tls, key, "tls");
  lab.mount = lab.mount.map((path) => yaml.resolvePath(path));

  const values = [password, token, ...(keys.match(/^[\w+/][\w+/=.-]{31,}/gm) ?? [])];
  return { fleet, credentials: values.flatMap((value): [string, string][] => (value ? [["NATS", value]] : [])) };
}

export function checkShared(yaml: YamlFile, { share }: FleetConfig, gateways: GatewayConfig[]): void {
  const names = gateways.map(({ name }) => name);
  for (const [index, name] of share.entries()) {
    const at = ["fleet", "share", index];
    const gateway =
      gateways[names.indexOf(name)] ?? yaml.fail(at, `there is no gateway "${name}". ${suggest(name, names)}`);
    if (!gateway.settings.memory) continue;
    yaml.fail(at, `"${name}" has memory, which recalls from sessions that are not shared. Share a gateway without it.`);
  }
}

function serverAt(yaml: YamlFile, at: KeyPath, server: string): URL {
  const text = server.includes("://") ? server : `nats://${server}`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url?.hostname || !/^(nats|tls):$/.test(url.protocol)) yaml.fail(at, "write nats://HOST:PORT or tls://HOST:PORT");
  if (url.username || url.password) yaml.fail(at, "give credentials as fleet.token, or fleet.user and fleet.password");
  return url;
}
