import { clientCommand, examples, type Group, lazy, sessionArgument } from "./declare.ts";

export const fleet: Group = (program) => {
  program.commandsGroup("Use a fleet:");

  clientCommand(program, "nodes")
    .description("List the live nodes, with their gateways and load")
    .addHelpText(
      "after",
      examples("sumeru nodes", 'sumeru send --node gpu-1 hermes "Hello"', "sumeru search --fleet 登录"),
    )
    .action(lazy(() => import("../commands/nodes.ts")));

  clientCommand(program, "move")
    .description("Move a session to another node")
    .argument(...sessionArgument)
    .argument("<to>", "the node, which must share the session's gateway")
    .option("--cwd <folder>", "its folder there (default: the gateway's)")
    .option("-m, --model <model>", "its model there (default: the same)")
    .option("--force", "go on from the copy that an earlier move left, because its node is lost")
    .addHelpText("after", examples("sumeru move last gpu-1 --cwd /srv/shop", "sumeru move last laptop --node gpu-1"))
    .action(lazy(() => import("../commands/move.ts")));
};
