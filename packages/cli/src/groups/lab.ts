import { type Command, Option } from "@commander-js/extra-typings";
import { configOption, examples, type Group, lazy, positiveNumber, wholeNumber } from "./declare.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const scenesHelp = "scenes' folders or names, or a folder of scenes";

/** A command that runs something of a scene's. */
function sandboxed(parent: Pick<Command, "command">, name: string) {
  return parent
    .command(name)
    .optionsGroup("Sandbox:")
    .option("--mount <path>", "also show this file or folder, read-only (repeatable)", collect)
    .option("--no-sandbox", "run with your own access to files and network")
    .optionsGroup("Options:");
}

export const lab: Group = (program) => {
  program.commandsGroup("Run experiments:");
  const scene = program.command("scene").description("Find out whether an agent or a skill does better");

  scene
    .command("list")
    .description("List scenes")
    .argument("[paths...]", `${scenesHelp} (default: ./scenes, else the shipped ones)`)
    .option("--json", "print JSON")
    .addHelpText("after", examples("sumeru scene list"))
    .action(lazy(() => import("../scene/list.ts")));

  scene
    .command("new")
    .description("Write a small scene to start from")
    .argument("<name>", "it goes in ./scenes, unless this is a path")
    .addHelpText("after", examples("sumeru scene new sort-names"))
    .action(lazy(() => import("../scene/new.ts")));

  sandboxed(scene, "check")
    .description("Try scenes without an agent: the untouched workspace must fail, and the solution pass")
    .argument("[paths...]", `${scenesHelp} (default: ./scenes, else the shipped ones)`)
    .option("--json", "print JSON")
    .addHelpText("after", examples("sumeru scene check", "sumeru scene check bug-fix"))
    .action(lazy(() => import("../scene/check.ts")));

  sandboxed(scene, "run")
    .description("Run trials, compare them, and write a report")
    .argument("<paths...>", scenesHelp)
    .option(...configOption)
    .option("-g, --gateway <name>", "an agent to try (repeatable)", collect)
    .option("-n, --repeat <count>", "trials of each scene, variant and gateway", wholeNumber(1, 10_000), 1)
    .addOption(new Option("--ablate <what>", "run with and without it").choices(["skills", "memory"] as const))
    .option("-o, --out <folder>", "for the results; give it again to go on (default: a new one in ./scene-results)")
    .option(
      "-j, --parallel <count>",
      "trials at once (default: 4, or all that the fleet takes)",
      wholeNumber(1, 10_000),
    )
    .addOption(new Option("--fleet", "run them on the fleet's nodes").conflicts(["mount", "sandbox", "reach"]))
    .option("--max-tokens <count>", "stop when so many are spent", wholeNumber(1))
    .option("--max-cost <usd>", "stop when so much is spent", positiveNumber)
    .option("--baseline <file>", "an earlier results.json: fail on a regression from it")
    .option("--json", "print results.json")
    .optionsGroup("Sandbox:")
    .option("--offline", "reach only the addresses in the gateway's settings, and those of --reach")
    .option("--reach <host:port>", "also reach this address (repeatable)", collect)
    .addHelpText(
      "after",
      examples(
        "sumeru scene run bug-fix --gateway claude-code --gateway hermes --repeat 10",
        "sumeru scene run scenes/mine --gateway claude-code --ablate skills --repeat 10",
        "sumeru scene run scenes --gateway hermes --repeat 5 --baseline last/results.json",
      ),
    )
    .action(lazy(() => import("../scene/run.ts")));
};
