/** What the program's exit status means. docs/cli.md has the same table. */
export const exitCodes = {
  failed: 1,
  usage: 2,
  unreachable: 3,
  unauthorized: 4,
  notFound: 5,
  busy: 6,
  permission: 7,
  // These three are as `timeout` and the shell have them.
  timeout: 124,
  cancelled: 130,
  brokenPipe: 141,
} as const;

/** Ends a command with a message that names the cause and the way out. It is printed without a stack. */
export class CommandError extends Error {
  override name = "CommandError";

  constructor(
    message: string,
    readonly kind: keyof typeof exitCodes = "failed",
  ) {
    super(message);
  }
}
