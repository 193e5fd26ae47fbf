#!/usr/bin/env node
import { SetupError } from "@sumeru/core";
import { Command, InvalidArgumentError } from "commander";
import manifest from "../../../package.json" with { type: "json" };

const { version } = manifest;

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

const program = new Command("sumeru").description("One API and one record for all your coding agents").version(version);

program
  .command("start")
  .description("Run the house")
  .option("-c, --config <file>", "the config file", "sumeru.yaml")
  .option("-p, --port <port>", "the port, or 0 for a free one", port, 7900)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--data-dir <folder>", "where the record lives (default: $SUMERU_DATA_DIR, else ~/.sumeru)")
  .action(async (options) => (await import("./commands/start.ts")).start({ ...options, version }));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
