import { Argument, type Command, Option } from "@commander-js/extra-typings";
import { clientCommand, examples, type Group, lazy, wholeNumber } from "./declare.ts";

const projectCommand = (parent: Pick<Command, "command">, name: string) =>
  clientCommand(parent, name).option("--project <project>", "a folder of it, or its name (default: this folder's)");

export const memory: Group = (program) => {
  program.commandsGroup("Remember:");

  const memories = program
    .command("memory")
    .description("Search, add to, list and forget a project's memories")
    .addHelpText("after", examples('sumeru memory add "Staging is on port 5433"', "sumeru memory search staging port"));

  projectCommand(memories, "search")
    .description("Find the memories that best answer a question")
    .argument("<words...>")
    .option("-n, --limit <count>", "how many to list", wholeNumber(1, 100), 5)
    .option("--exact", "all words must match, and tool calls are searched too")
    .addOption(
      new Option("--method <method>", "(default: the config's)")
        .choices(["keyword", "vector", "hybrid"] as const)
        .conflicts("exact"),
    )
    .addHelpText("after", examples("sumeru memory search why did we drop redis", "sumeru memory search --exact EPIPE"))
    .action(lazy(() => import("../commands/memory-search.ts")));

  projectCommand(memories, "add")
    .description("Add a note, and print its id")
    .argument("[text...]", 'without text, or in place of "-", stdin is read')
    .addHelpText("after", examples('sumeru memory add "Deploy only from main"', "sumeru memory add < decisions.md"))
    .action(lazy(() => import("../commands/memory-add.ts")));

  projectCommand(memories, "list")
    .description("List memories, the newest first")
    .option("--notes", "only what was added as a note")
    .option("-n, --limit <count>", "how many to list", wholeNumber(1, 200), 20)
    .option("--offset <count>", "how many to skip", wholeNumber(), 0)
    .addHelpText("after", examples("sumeru memory list --notes"))
    .action(lazy(() => import("../commands/memory-list.ts")));

  projectCommand(memories, "forget")
    .description("Never recall these memories again")
    .argument("<ids...>", "as search and list print them")
    .option("--repeats", "also the replies that repeated them, without asking")
    .addHelpText("after", examples("sumeru memory forget ses_01JGXQ4T7M2K9V5B3N8R6D0WZC:4 --repeats"))
    .action(lazy(() => import("../commands/memory-forget.ts")));

  clientCommand(memories, "projects")
    .description("List the projects that have memory")
    .addHelpText("after", examples("sumeru memory projects"))
    .action(lazy(() => import("../commands/memory-projects.ts")));

  clientCommand(program, "ingest")
    .description("Bring in Claude Code's and Hermes's own history")
    .addArgument(new Argument("[agent]", "(default: both)").choices(["claude-code", "hermes"] as const))
    .option("--from <folder>", "where the agent keeps its files (default: ~/.claude, ~/.hermes)")
    .option("--folder <folder>", "only the conversations in this folder or below it")
    .option("--dry-run", "list what there is, and send nothing")
    .addHelpText("after", examples("sumeru ingest", "sumeru ingest claude-code --folder ~/work --dry-run"))
    .action(lazy(() => import("../commands/ingest.ts")));

  projectCommand(program, "mcp")
    .description("Serve a project's memory to an agent, over MCP on stdio")
    .addHelpText("after", examples("claude mcp add --scope user sumeru -- sumeru mcp"))
    .action(lazy(() => import("../commands/mcp.ts")));

  const hook = program.command("hook", { hidden: true }).description("The Claude Code plugin's hooks");
  hook.command("recall").action(lazy(() => import("../commands/hook-recall.ts")));
  hook.command("capture").action(lazy(() => import("../commands/hook-capture.ts")));
  hook.command("deliver").action(lazy(() => import("../commands/hook-deliver.ts")));
};
