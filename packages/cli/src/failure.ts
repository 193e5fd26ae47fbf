import { inspect } from "node:util";
import { ConnectionError } from "@sumeru/client";
import { type ErrorCode, SetupError, SumeruError } from "@sumeru/core";
import { CommandError, exitCodes } from "./exit-codes.ts";
import { stderr, stdout } from "./terminal/output.ts";
import { safe } from "./terminal/safe-text.ts";

type Kind = keyof typeof exitCodes;

const kinds: Partial<Record<ErrorCode, Kind>> = {
  invalid_request: "usage",
  invalid_cwd: "usage",
  unauthorized: "unauthorized",
  forbidden: "unauthorized",
  gateway_not_found: "notFound",
  session_not_found: "notFound",
  not_found: "notFound",
  node_unavailable: "unreachable",
  session_busy: "busy",
  overloaded: "busy",
  permission_timeout: "permission",
  adapter_timeout: "timeout",
  cancelled: "cancelled",
};

/** The house words its way out for HTTP callers. These say the same in commands. */
const waysOut: [RegExp, string][] = [
  [/Send auth\.token as the header.*/, "Put it in SUMERU_TOKEN, or in a file named by --token-file."],
  [/GET \/sessions lists them/, "`sumeru sessions` lists them"],
  [/GET \/nodes lists/, "`sumeru nodes` lists"],
  [/It is at \/nodes\/([^/]+)\/\S+/, "Reach it with --node $1"],
  [/There is no route \/nodes\b.*/, "This is not something that nodes share."],
  [/send with "queue": true/, "send with --queue"],
  [/POST \/sessions\/(\w+)\/fork \{.*?\}/, "`sumeru fork $1 --gateway NAME`"],
  [/each permission event with POST \S+ \{.*?\}/, "sooner, pass --permissions allow"],
];

/** Ends the program, whatever the command has left running, once slow readers have all that it wrote. */
export async function exitWith(error: unknown, asJson: boolean): Promise<never> {
  const code = reportFailure(error, asJson);
  await Promise.all([stdout.flushed(), stderr.flushed()]);
  process.exit(code);
}

/** Prints why a command failed, and gives its exit code. */
export function reportFailure(error: unknown, asJson = false): number {
  const { code, kind, message } = explain(error);
  if (asJson) stderr.jsonLine({ error: code ?? kind, message });
  else stderr.line(stderr.style.red(safe(message)));
  return exitCodes[kind];
}

export function explain(error: unknown): { code?: string; kind: Kind; message: string } {
  if (error instanceof CommandError) return error;
  if (error instanceof SumeruError) {
    const message = waysOut.reduce((text, [http, command]) => text.replace(http, command), error.message);
    return { code: error.code, kind: kinds[error.code] ?? "failed", message };
  }
  if (error instanceof ConnectionError) {
    const wayOut = "Start a house with `sumeru start`, or name a running one with --url or SUMERU_URL.";
    return { kind: "unreachable", message: error.unsent ? `${error.message}\n${wayOut}` : error.message };
  }
  // An error from the system names its file and cause. Anything else is a bug, whose report needs the stack.
  const expected = error instanceof SetupError || (error instanceof Error && "syscall" in error);
  return { kind: "failed", message: expected ? error.message : inspect(error) };
}
