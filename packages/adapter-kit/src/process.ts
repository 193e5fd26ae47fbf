import { statSync } from "node:fs";
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Launch, SumeruError } from "@sumeru/core";
import { execa, type ResultPromise } from "execa";
import { noteInLedger } from "./ledger.ts";
import { maxLineLength } from "./lines.ts";
import { markCommand, markVariable, newMark } from "./mark.ts";
import { readOutput } from "./output.ts";
import { startOfHouse } from "./process-table.ts";
import { endTree } from "./process-tree.ts";
import { findProgram } from "./program.ts";

const stderrTailLength = 2000;
/** Once the agent itself has gone, its caller is waiting to hear so, and orphans may be holding its pipes open. */
const orphanGraceMs = 200;
/** How long a pipe may outlast the process, or the process its pipe. */
const lingerMs = 1000;

export interface AgentProcess {
  /** Its output, in lists of the lines that came together, without blank lines. Read it once. It ends and never throws. */
  lines: AsyncIterable<string[]>;
  /** Writes one line, adding the newline. If the agent has gone, the line is dropped and `ended` says why. */
  write(line: string): void;
  /** Resolves when the agent has gone, for any reason, with an error that holds its exit code and stderr's tail. */
  ended: Promise<SumeruError>;
  /** The end of what it has written to stderr so far. */
  stderr(): string;
  /** Ends the agent and all that it started, which also happens when it exits by itself. It never rejects. */
  close(): Promise<void>;
}

export interface ProcessTree {
  child: ResultPromise<{ buffer: false; reject: false }>;
  /** Ends the program and all that it started. The caller must call it, also after an exit. It never rejects. */
  close(graceMs?: number): Promise<void>;
}

/** Starts a program in a process group of its own. It throws if the folder or the program is missing. */
export function startTree(launch: Launch, argv: readonly string[]): ProcessTree {
  const mark = newMark();
  const [program = "", ...args] = [...markCommand(mark), ...commandLine(launch, argv)];
  const strikeOut = noteInLedger(launch.ledger, mark);
  const child = execa(program, args, {
    cwd: launch.cwd,
    env: { ...launch.env, ...markVariable(mark) },
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
  });

  let closing: Promise<void> | undefined;
  const close = (graceMs?: number): Promise<void> => {
    closing ??= endTree(mark, { since: startOfHouse(), leader: child.pid, graceMs }).then(async () => {
      // Whatever still holds these pipes is beyond reach, and must not keep `ended` waiting.
      setTimeout(() => {
        for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      }, lingerMs).unref();
      await strikeOut();
    });
    child.stdin.destroy();
    return closing;
  };
  return { child, close };
}

/** Starts an agent that talks in lines. It throws as `startTree` does. */
export function startProcess(launch: Launch, argv: readonly string[]): AgentProcess {
  const { child, close } = startTree(launch, argv);
  child.once("exit", () => void close(orphanGraceMs));

  let fault: string | undefined;
  const lines = readOutput(child.stdout, () => {
    fault = `printed a line of more than ${maxLineLength / 2 ** 20} MiB, so it was ended`;
    void close(orphanGraceMs);
  });
  child.stdout.once("close", () => setTimeout(() => void close(), lingerMs).unref());

  let tail = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-stderrTailLength);
  });
  const stderr = (): string => stripVTControlCharacters(tail).trim().toWellFormed();

  const ended = child.then(({ exitCode, signal, originalMessage }) => {
    if (signal) fault ??= `was ended by ${signal}`;
    fault ??= exitCode === undefined ? `could not start (${originalMessage})` : `exited with code ${exitCode}`;
    return new SumeruError("adapter_error", `${basename(argv[0] ?? "")} ${fault}${stderr() ? `: ${stderr()}` : "."}`);
  });

  return {
    lines,
    write: (line) => void (child.stdin.writable && child.stdin.write(`${line}\n`)),
    ended,
    stderr,
    close: () => close(),
  };
}

/** Spawning reports a missing folder as a missing program, so both are looked for first. */
function commandLine(launch: Launch, argv: readonly string[]): string[] {
  if (!statSync(launch.cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SumeruError("invalid_cwd", `The folder ${launch.cwd} does not exist. Create it, or choose another.`);
  }
  const [name = "", ...args] = [...launch.wrapper, ...argv];
  const program = findProgram(name, launch);
  if (program) return [program, ...args];
  throw new SumeruError("adapter_unavailable", `The program ${name} was not found. Install it, or give its full path.`);
}
