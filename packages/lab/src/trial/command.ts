import { stripVTControlCharacters } from "node:util";
import { startTree } from "@sumeru/adapter-kit";
import type { Launch } from "@sumeru/core";
import { shorten } from "./steps.ts";

/** Of a flood, this much is read from each end. It is far more than is kept, so no secret is cut before it is masked. */
const readLength = 2 ** 20;
const keptLength = 64_000;
const graceMs = 200;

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

/** Runs a command to its end, and ends all that it started. */
export async function runCommand(
  launch: Launch,
  argv: string[],
  { timeoutMs, signal, mask = String }: CommandOptions,
): Promise<CommandResult> {
  signal.throwIfAborted();
  const { child, close } = startTree(launch, ["/bin/sh", "-c", 'exec "$@" 2>&1 </dev/null', "sh", ...argv]);
  const stop = (): void => void close(graceMs);
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutMs);
  signal.addEventListener("abort", stop);
  child.once("exit", stop);

  let [head, tail] = ["", ""];
  for (const pipe of [child.stdout, child.stderr]) {
    pipe.setEncoding("utf8").on("data", (text: string) => {
      if (head.length < readLength) head += text;
      else tail = (tail + text).slice(-readLength);
    });
  }
  const { exitCode, signal: killedBy } = await child;
  clearTimeout(timer);
  signal.removeEventListener("abort", stop);
  await close();
  signal.throwIfAborted();
  const ending = exitCode === undefined ? `was ended by ${killedBy}` : `exited with code ${exitCode}`;
  return {
    succeeded: exitCode === 0 && !timedOut,
    ending: timedOut ? `did not end within ${timeoutMs} ms` : ending,
    output: shorten(mask(stripVTControlCharacters(head + tail)), keptLength).trimEnd(),
  };
}
