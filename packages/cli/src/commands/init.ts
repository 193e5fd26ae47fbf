import { existsSync, writeFileSync } from "node:fs";
import { completeEndpoint, type Endpoint } from "@sumeru/adapter-builtin/offer";
import { CommandError } from "../exit-codes.ts";
import { configText } from "../setup/config-text.ts";
import { offers } from "../setup/offers.ts";
import { stdout } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";

export interface InitOptions extends Partial<Endpoint> {
  output: string;
  force?: boolean;
  json?: boolean;
}

export default async function init(options: InitOptions): Promise<void> {
  const { output, force, json, ...given } = options;
  const gateways = offers(await completeEndpoint(given, process.env as Record<string, string>));
  const text = configText(gateways);
  if (output === "-") return stdout.write(text);
  if (existsSync(output) && !force) {
    throw new CommandError(`${output} exists. Check it with \`sumeru doctor\`, or replace it with --force.`);
  }
  // People put keys in it.
  writeFileSync(output, text, { mode: 0o600 });
  if (json) return stdout.json({ file: output, gateways: gateways.map(({ name, found }) => ({ name, found })) });

  const { dim, green } = stdout.style;
  printTable(gateways, [
    { title: "GATEWAY", cell: ({ name }) => name, paint: (name, { found }) => (found ? green : dim)(name) },
    { title: "FOUND", cell: ({ found, needs }) => found ?? `no: ${needs}` },
  ]);
  stdout.line(`\nWrote ${output}. Next: sumeru start${output === "sumeru.yaml" ? "" : ` -c ${output}`}`);
}
