import { Option } from "@commander-js/extra-typings";
import {
  clientCommand,
  examples,
  type Group,
  lazy,
  positiveNumber,
  sessionArgument,
  verboseOption,
  wholeNumber,
} from "./declare.ts";

export const record: Group = (program) => {
  program.commandsGroup("Read the record:");

  const filtered = (name: string) =>
    clientCommand(program, name)
      .option("-g, --gateway <name>", "only this gateway's")
      .option("--folder <folder>", "only those in this folder or below it")
      .option("--since <time>", "a date, an ISO 8601 time, or an age such as 30m, 12h or 7d")
      .option("--until <time>", "the same. A date includes that whole day")
      .addOption(new Option("--fleet", "on every node of the fleet").conflicts("node"))
      .option("-n, --limit <count>", "how many to list", wholeNumber(1), 20)
      .option("--offset <count>", "how many to skip", wholeNumber(), 0);

  filtered("sessions")
    .description("List sessions, the latest active first")
    .addHelpText("after", examples("sumeru sessions --folder . --since 7d", "sumeru sessions --json -n 500"))
    .action(lazy(() => import("../commands/sessions.ts")));

  filtered("search")
    .description("Search messages and tool calls")
    .argument("<words...>", "all must match, and double quotes inside make a phrase")
    .addOption(new Option("--role <role>", "only these turns").choices(["user", "assistant", "system"] as const))
    .option("--tool <name>", "only turns that call this tool")
    .option("-s, --session <session>", 'list the matching turns of one session, or "last"')
    .addHelpText(
      "after",
      examples("sumeru search 登录 redis", `sumeru search '"connection refused"' --tool Bash --since 7d`),
    )
    .action(lazy(() => import("../commands/search.ts")));

  clientCommand(program, "show")
    .description("Print a conversation")
    .argument(...sessionArgument)
    .option("--from <turn>", "the first turn", wholeNumber(), 0)
    .option("-n, --limit <count>", "how many turns (default: all)", wholeNumber(1))
    .option(...verboseOption)
    .addHelpText("after", examples("sumeru show last", "sumeru show last --from 12 -n 1 -v"))
    .action(lazy(() => import("../commands/show.ts")));

  clientCommand(program, "tail")
    .description("Follow a session live")
    .argument(...sessionArgument)
    .option("-n, --events <count>", "how many past events to begin with", wholeNumber(), 20)
    .option(...verboseOption)
    .addHelpText("after", examples("sumeru tail last", "sumeru tail last -n 0 --json | jq .event"))
    .action(lazy(() => import("../commands/tail.ts")));

  clientCommand(program, "replay")
    .description("Play a conversation at its recorded pace")
    .argument("<session>", 'a session\'s id, "last", or a bundle file, which needs no running house')
    .option("--speed <factor>", "how much faster", positiveNumber, 1)
    .option(
      "--max-pause <seconds>",
      "the longest wait between two events",
      (text) => (text === "0" ? 0 : positiveNumber(text)),
      2,
    )
    .option(...verboseOption)
    .addHelpText("after", examples("sumeru replay last --speed 4", "sumeru replay bug-report.tar.gz"))
    .action(lazy(() => import("../commands/replay.ts")));
};
