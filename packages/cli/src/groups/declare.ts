import { type Command, Help, type HelpConfiguration, InvalidArgumentError } from "@commander-js/extra-typings";

/** Declares some commands, under a heading of their own in the help. */
export type Group = (program: Command) => void;

/** An action whose code loads only when it runs. It is the module's default export. */
export function lazy<Input extends unknown[]>(
  load: () => Promise<{ default(...input: Input): unknown }>,
): (...input: Input) => Promise<void> {
  return async (...input) => {
    await (await load()).default(...input);
  };
}

const sharedHeading = "Connection and output:";

/** A command that calls a running house. Hand its options to `connect`. */
export function clientCommand(parent: Pick<Command, "command">, name: string) {
  return parent
    .command(name)
    .optionsGroup(sharedHeading)
    .option("--url <url>", "the house (default: $SUMERU_URL, else http://127.0.0.1:7900)")
    .option("--node <name>", "a node of that house's fleet, as `sumeru nodes` lists it")
    .option("--token-file <file>", "holds its token (default: $SUMERU_TOKEN, else $SUMERU_TOKEN_FILE)")
    .option("--json", "print JSON")
    .optionsGroup("Options:");
}

/** Commands are listed by name alone, and a command's own options come before the shared ones. */
export const helpLayout: HelpConfiguration = {
  subcommandTerm: (command) => command.name(),
  groupItems(...input) {
    const groups = [...Help.prototype.groupItems(...input)];
    return new Map(groups.sort(([a], [b]) => Number(a === sharedHeading) - Number(b === sharedHeading)));
  },
};

export const sessionArgument = ["<session>", 'a session\'s id, or "last" for the latest active'] as const;
export const verboseOption = ["-v, --verbose", "show reasoning, and tools' whole input and output"] as const;
export const forceOption = ["-f, --force", "replace a file that is there"] as const;
export const configOption = [
  "-c, --config <file>",
  "the config file (default: ./sumeru.yaml, else the shipped one)",
] as const;

/** For `addHelpText("after", …)`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** Parses an option's value. */
export function wholeNumber(least = 0, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

export function positiveNumber(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}
