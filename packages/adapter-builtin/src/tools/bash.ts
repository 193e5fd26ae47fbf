import { startTree } from "@sumeru/adapter-kit";
import { z } from "zod";
import { BoundedOutput } from "./output.ts";
import { defineTool } from "./tool.ts";

/**
 * The command comes on stdin, where it has no limit on length. Its output goes through `cat` to get a real pipe, since
 * Node's are sockets, on which /dev/stderr cannot be opened. A background job can hold that pipe for ever, so the
 * command's end is told apart, on stderr.
 */
const driver = `IFS= read -r -d '' __command
{ (eval "$__command") 3>&-; echo "exit $?" >&3; } 3>&2 2>&1 | cat`;
/** How long output may still arrive after the command's end, if a background job keeps the pipe open. */
const drainMs = 250;
const graceMs = 500;

export const bash = defineTool({
  name: "bash",
  description:
    "Runs a command in a new bash, in the working folder, without a terminal or input. Gives stdout and stderr " +
    "together, cut at 50 KB. All that it started is ended when it ends, so start a server and use it in one command.",
  input: z.object({
    command: z.string().refine((text) => !text.includes("\0"), "must not hold NUL"),
    timeout: z.number().positive().max(86_400).nullish().describe("In seconds. The default is 120."),
  }),
  async run({ command, timeout }, { launch, signal }) {
    signal.throwIfAborted();
    const seconds = timeout ?? 120;
    const { child, close } = startTree(launch, ["bash", "--norc", "-c", driver]);
    const output = new BoundedOutput();
    let report = "";
    let stoppedBy: string | undefined;

    const stop = (reason?: string): void => {
      stoppedBy ??= reason;
      void close(graceMs);
    };
    const cancel = (): void => stop("Stopped, because the run was ended");
    let timer = setTimeout(stop, seconds * 1000, `Timed out after ${seconds} s`);
    const exitCodeOf = (): number | null => (/^exit \d+$/m.test(report) ? Number(report.split("exit ").at(-1)) : null);
    signal.addEventListener("abort", cancel);
    child.stdout.on("data", (chunk: Buffer) => output.add(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      report += chunk;
      if (exitCodeOf() === null) return;
      clearTimeout(timer);
      timer = setTimeout(stop, drainMs);
    });
    child.stdin.end(command);

    const ending = await child;
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
    await close(graceMs);

    const exitCode = stoppedBy ? null : exitCodeOf();
    if (exitCode === 0) return { output: `${output}` || "[No output]", exitCode };
    const cause = exitCode ? `Exit code ${exitCode}` : report.trim() || `Ended by ${ending.signal ?? "a failure"}`;
    return { output: `${`${output}`.trimEnd()}\n[${stoppedBy ?? cause}]`.replace(/^\n/, ""), exitCode, isError: true };
  },
});
