import { clientCommand, configOption, examples, forceOption, type Group, lazy, wholeNumber } from "./declare.ts";

export const house: Group = (program) => {
  program.commandsGroup("Run a house:");

  const withPlace = (name: string) =>
    program
      .command(name)
      .option(...configOption)
      .option("-p, --port <port>", "the port, or 0 for a free one", wholeNumber(0, 65535), 7900)
      .option("--host <host>", "the address to listen on", "127.0.0.1")
      .option("--data-dir <folder>", "where the record lives (default: $SUMERU_DATA_DIR, else ~/.sumeru)");

  withPlace("start")
    .description("Run the house")
    .addHelpText("after", examples("sumeru start", "sumeru start -c team.yaml -p 8000 --data-dir /srv/sumeru"))
    .action(lazy(() => import("../commands/start.ts")));

  program
    .command("init")
    .description("Find your agents, and write a sumeru.yaml")
    .option("-o, --output <file>", 'the file to write, or "-" for stdout', "sumeru.yaml")
    .option(...forceOption)
    .option("--base-url <url>", "an OpenAI-compatible endpoint, for the built-in agent")
    .option("--model <name>", "its model (default: the only one that it lists)")
    .option("--api-key-env <name>", "the variable that holds its key")
    .option("--json", "print JSON")
    .addHelpText("after", examples("sumeru init", "sumeru init --base-url http://localhost:8080/v1 -o -"))
    .action(lazy(() => import("../commands/init.ts")));

  withPlace("doctor")
    .description("Check config, agents, port and data")
    .option("--json", "print JSON")
    .addHelpText("after", examples("sumeru doctor", "sumeru doctor -c team.yaml -p 8000"))
    .action(lazy(() => import("../commands/doctor.ts")));

  program
    .command("schema")
    .description("Print the JSON Schema of sumeru.yaml")
    .addHelpText("after", examples("sumeru schema > sumeru.schema.json"))
    .action(lazy(() => import("../commands/schema.ts")));

  clientCommand(program, "status")
    .description("Show a house's gateways and usage")
    .option("--days <count>", "the days of usage to add up", wholeNumber(1, 366), 30)
    .addHelpText("after", examples("sumeru status", "sumeru status --url https://example.org/sumeru --days 1"))
    .action(lazy(() => import("../commands/status.ts")));
};
