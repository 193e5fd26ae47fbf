import { Option } from "@commander-js/extra-typings";
import { clientCommand, examples, type Group, lazy, sessionArgument, verboseOption, wholeNumber } from "./declare.ts";

export const talk: Group = (program) => {
  program.commandsGroup("Talk to an agent:");

  const conversing = (name: string) =>
    clientCommand(program, name)
      .argument("[gateway]", "the agent, as `sumeru status` lists it")
      .option("-s, --session <session>", 'continue this session, or "last"')
      .addOption(new Option("-c, --continue", "continue this folder's latest session").conflicts("session"))
      .addOption(new Option("-m, --model <model>", "a new session's model").conflicts(["session", "continue"]))
      .addOption(new Option("--cwd <folder>", "its folder (default: the current one)").conflicts("session"))
      .option("--no-cwd", "leave the folder to the house, as is the default on another node")
      .addOption(
        new Option("--fleet", "begin on the least loaded node that shares the gateway").conflicts([
          "node",
          "session",
          "continue",
        ]),
      )
      .addOption(
        new Option(
          "--permissions <answer>",
          'how the agent\'s questions are answered. With no terminal, the default "ask" denies them and fails',
        ).choices(["ask", "allow", "deny", "wait"] as const),
      )
      .option(...verboseOption);

  conversing("send")
    .description("Send a message, and stream the answer")
    .argument("[text...]", 'the message. Stdin is read without one, and in place of "-"')
    .option("--queue", "wait behind a message that is still running")
    .option("-q, --quiet", "show only the answer and what needs you")
    .addOption(new Option("--events", "print each event as a line of JSON").conflicts("json"))
    .addHelpText(
      "after",
      examples(
        'sumeru send claude-code "Why does the build fail?"',
        'sumeru send --continue --permissions allow "Fix it"',
        'git diff | sumeru send claude-code "Review this:" -',
        'sumeru send demo --json -- "--help is only text here" | jq -r .output',
      ),
    )
    .action(lazy(() => import("../commands/send.ts")));

  conversing("chat")
    .description("Converse with an agent")
    .addHelpText("after", examples("sumeru chat claude-code", "sumeru chat --continue"))
    .action(lazy(() => import("../commands/chat.ts")));

  clientCommand(program, "answer")
    .description("Answer an agent's permission question")
    .argument(...sessionArgument)
    .argument("<request>", "the question's id, as `tail` and `send` print it")
    .addArgument(program.createArgument("<decision>", "the answer").choices(["allow", "deny"] as const))
    .addHelpText("after", examples("sumeru answer last req_01JGX5Z2M8Q4T7V9W3B6C0D1EF allow"))
    .action(lazy(() => import("../commands/answer.ts")));

  clientCommand(program, "cancel")
    .description("Cancel a session's run")
    .argument(...sessionArgument)
    .option("--run <id>", "one run, which may still be queued (default: the running one)")
    .addHelpText("after", examples("sumeru cancel last"))
    .action(lazy(() => import("../commands/cancel.ts")));

  clientCommand(program, "fork")
    .description("Branch a session, also to another agent")
    .argument(...sessionArgument)
    .option("--at <turn>", "the last turn to keep, as `show` numbers them (default: the latest)", wholeNumber())
    .option("-g, --gateway <name>", "the agent that goes on (default: the same)")
    .option("-m, --model <model>", "its model")
    .option("--cwd <folder>", "its folder (default: the same)")
    .addHelpText("after", examples("sumeru fork last --at 3", "sumeru chat -s $(sumeru fork last -g hermes)"))
    .action(lazy(() => import("../commands/fork.ts")));

  clientCommand(program, "close")
    .description("End a session, and keep its record")
    .argument(...sessionArgument)
    .addHelpText("after", examples("sumeru close last"))
    .action(lazy(() => import("../commands/close.ts")));
};
