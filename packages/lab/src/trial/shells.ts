import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type ProcessTree, startTree } from "@sumeru/adapter-kit";
import { type Launch, shorten } from "@sumeru/core";

/** Of a flood, this much is read from each end. It is far more than is kept, so no secret is cut before it is masked. */
const readLength = 2 ** 20;
const keptLength = 64_000;
const graceMs = 200;
/** As a shell reports SIGKILL. */
const killed = 137;

export interface CommandOptions {
  timeoutMs: number;
  signal: AbortSignal;
  mask?(text: string): string;
}

export interface CommandResult {
  succeeded: boolean;
  /** Such as "exited with code 1". */
  ending: string;
  /** stdout and stderr. */
  output: string;
}

export const quoted = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");

/** Runs commands through shells that it keeps, since to fork this whole process costs more than most checks do. */
export class Shells {
  readonly #idle: ProcessTree[] = [];

  constructor(private readonly own: Launch) {}

  /** Runs a command to its end, and ends all that it started. */
  async run({ cwd, env, wrapper }: Launch, argv: string[], options: CommandOptions): Promise<CommandResult> {
    const variables = quoted(...Object.entries(env).map(([name, value]) => `${name}=${value}`));
    const command = `(cd ${quoted(cwd)} && export ${variables} && exec ${quoted(...wrapper, ...argv)}) </dev/null 2>&1`;
    // Nothing outlives a sandbox, and `cat` waits until all in it have gone. Without one, the shell must go too.
    const isContained = wrapper.length > 0;
    const { exitCode, text } = await this.#tell(isContained ? `${command} | cat` : command, isContained, options);
    options.signal.throwIfAborted();
    const { timeoutMs, mask = String } = options;
    return {
      succeeded: exitCode === 0,
      ending: exitCode === null ? `did not end within ${timeoutMs} ms` : `exited with code ${exitCode}`,
      output: shorten(mask(stripVTControlCharacters(text)), keptLength).trimEnd(),
    };
  }

  /** Runs the lab's own script. */
  async runOwn(script: string): Promise<void> {
    await this.#tell(`{ ${script}; } </dev/null &>/dev/null`, true, { timeoutMs: 600_000 });
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((shell) => shell.close(graceMs)));
  }

  /** The exit code is null if it was stopped. */
  async #tell(
    line: string,
    mayKeep: boolean,
    { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  ): Promise<{ exitCode: number | null; text: string }> {
    signal?.throwIfAborted();
    const shell = this.#idle.pop() ?? startTree(this.own, ["bash", "--norc", "--noprofile"]);
    const { stdin, stdout, stderr } = shell.child;
    const mark = randomUUID();
    // bash reads a pipe one byte at a time, which for the sandbox's long command takes longer than to start it.
    const script = join(this.own.cwd, mark);
    writeFileSync(script, `${line}; echo "${mark} $PIPESTATUS"\n`);
    const ending = new RegExp(`${mark} (\\d+)\n`);
    let [head, tail] = ["", ""];
    let isStopped = false;
    const stop = (): void => {
      isStopped = true;
      void shell.close(graceMs);
    };
    const timer = setTimeout(stop, timeoutMs);
    signal?.addEventListener("abort", stop);
    const exitCode = await new Promise<number | null>((resolve) => {
      const finish = (code: number | null): void => {
        stdout.off("data", read).off("close", gone);
        resolve(isStopped ? null : code);
      };
      // A command outside a sandbox can end the shell too.
      const gone = (): void => finish(killed);
      const read = (text: string): void => {
        const code = ending.exec((tail || head).slice(-2 * mark.length) + text)?.[1];
        if (head.length < readLength) head += text;
        else tail = (tail + text).slice(-readLength);
        if (code) finish(Number(code));
      };
      stdout.setEncoding("utf8").on("data", read).on("close", gone);
      stderr.resume();
      stdin.write(`. ${quoted(script)}\n`);
    });
    clearTimeout(timer);
    rmSync(script, { force: true });
    signal?.removeEventListener("abort", stop);
    if (mayKeep && exitCode !== null && !stdout.closed) this.#idle.push(shell);
    else await shell.close(graceMs);
    return { exitCode, text: (head + tail).replace(ending, "") };
  }
}
