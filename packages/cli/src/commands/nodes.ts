import type { FleetNode } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { ago, number } from "../terminal/format.ts";
import { stdout } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";

export default async function nodes({ node, ...options }: ClientOptions): Promise<void> {
  const live = (await connect(options).nodes()).filter(({ name }) => name === (node ?? name));
  if (options.json) return stdout.json(live);
  printTable(live, [
    { title: "NODE", cell: ({ name }) => name },
    { title: "LOAD", cell: ({ load }) => number(load), align: "right" },
    { title: "TRIAL SLOTS", cell: ({ trialSlots }) => (trialSlots ? number(trialSlots) : "-"), align: "right" },
    { title: "VERSION", cell: ({ version }) => version },
    { title: "STARTED", cell: ({ startedAt }) => ago(startedAt) },
    { title: "GATEWAYS", cell: gatewaysOf, shrinks: true },
  ]);
}

const gatewaysOf = ({ gateways }: FleetNode): string =>
  gateways.map(({ name, status }) => (status === "ready" ? name : `${name} (${status})`)).join(", ") || "-";
