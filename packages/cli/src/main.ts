#!/usr/bin/env node
import { Command } from "@commander-js/extra-typings";
import { exitCodes } from "./exit-codes.ts";
import { examples, helpLayout } from "./groups/declare.ts";
import { groups } from "./groups/index.ts";
import { version } from "./version.ts";

let wantsJson = false;

const program = new Command("sumeru")
  .description("One API and one record for all your coding agents")
  .version(version, "-V, --version", "print the version")
  .helpOption("-h, --help", "print this help")
  .helpCommand(false)
  .configureHelp(helpLayout)
  .showHelpAfterError("Add --help for the usage and examples.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : exitCodes.usage))
  .hook("preAction", (_, command) => {
    wantsJson = "json" in command.opts();
  })
  .addHelpText(
    "after",
    examples("sumeru start &", 'sumeru send demo "Hello, house"', "sumeru search hello", "sumeru export last"),
  );
for (const declare of groups) declare(program);
program.commandsGroup("Help:").helpCommand("help [command]", "Print a command's options and examples");

// The reader has gone, as `head` does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(exitCodes.brokenPipe);
});

program.parseAsync().catch(async (error: unknown) => {
  await (await import("./failure.ts")).exitWith(error, wantsJson);
});
