import { Option } from "@commander-js/extra-typings";
import { clientCommand, examples, forceOption, type Group, lazy, sessionArgument } from "./declare.ts";

export const care: Group = (program) => {
  program.commandsGroup("Keep the record:");

  clientCommand(program, "export")
    .description("Save a session as a bundle, Markdown or ATIF")
    .argument(...sessionArgument)
    .option("-o, --output <file>", 'a file, a folder, or "-" for stdout (default: named after the session)')
    .addOption(
      new Option("--format <format>", "(default: by the file's ending, else bundle)").choices([
        "bundle",
        "markdown",
        "atif",
      ] as const),
    )
    .option(...forceOption)
    .addHelpText("after", examples("sumeru export last", "sumeru export last -o notes.md"))
    .action(lazy(() => import("../commands/export.ts")));

  clientCommand(program, "import")
    .description("Add bundles to the record")
    .argument("<files...>", 'bundles, or "-" for stdin')
    .addHelpText("after", examples("sumeru import *.tar.gz", "ssh box sumeru export last -o - | sumeru import -"))
    .action(lazy(() => import("../commands/import.ts")));

  clientCommand(program, "purge")
    .description("Erase a session for good")
    .argument(...sessionArgument)
    .option("-y, --yes", "do not ask first")
    .addHelpText("after", examples("sumeru purge last"))
    .action(lazy(() => import("../commands/purge.ts")));

  clientCommand(program, "verify")
    .description("Check every hash, log and the search index")
    .option("--reindex", "rebuild the search index first")
    .addHelpText("after", examples("sumeru verify", "sumeru verify --reindex"))
    .action(lazy(() => import("../commands/verify.ts")));

  clientCommand(program, "backup")
    .description("Save a copy of the whole record")
    .argument("[file]", 'a file, a folder, or "-" for stdout (default: named after the time)')
    .option(...forceOption)
    .addHelpText("after", examples("sumeru backup /mnt/backups", "sumeru backup - | gzip > record.db.gz"))
    .action(lazy(() => import("../commands/backup.ts")));
};
