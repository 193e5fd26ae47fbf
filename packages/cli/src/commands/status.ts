import type { Gateway } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { counted, dollars, number } from "../terminal/format.ts";
import { stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { type Column, printTable } from "../terminal/table.ts";

export default async function status({ days, ...options }: ClientOptions & { days: number }): Promise<void> {
  const client = connect(options);
  const { name, version } = await client.instance();
  const [gateways, usage] = await Promise.all([client.gateways(), client.usage({ days })]);
  if (options.json) return stdout.json({ name, version, url: client.url, gateways, usage });

  const { bold, dim, green, yellow } = stdout.style;
  const total = (
    title: string,
    of: (day: (typeof usage)[number]) => number | null,
    format = number,
  ): Column<Gateway> => ({
    title,
    align: "right",
    cell(gateway) {
      const known = usage.flatMap((day) => (day.gateway === gateway.name ? (of(day) ?? []) : []));
      return known.length > 0 ? format(known.reduce((sum, value) => sum + value)) : "-";
    },
  });
  stdout.line(`${bold(oneLine(name))} ${oneLine(version)} at ${client.url}\n`);
  printTable(gateways, [
    { title: "GATEWAY", cell: ({ name }) => name },
    { title: "ADAPTER", cell: ({ adapter }) => adapter, shrinks: true },
    { title: "STATUS", cell: ({ status }) => status, paint: (text, { reason }) => (reason ? yellow : green)(text) },
    { title: "OPEN", cell: ({ activeSessions }) => number(activeSessions), align: "right" },
    total("RUNS", ({ runs }) => runs),
    total("TOKENS", ({ tokens }) => tokens.input + tokens.output),
    total("COST", ({ costUsd }) => costUsd, dollars),
  ]);
  stdout.line(dim(`Runs, tokens and cost are for the last ${counted(days, "day")}.`));
  for (const { name, reason } of gateways) if (reason) stdout.line(`\n${yellow(oneLine(name))}: ${oneLine(reason)}`);
}
