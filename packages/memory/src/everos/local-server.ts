import { createWriteStream, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startTree } from "@sumeru/adapter-kit";
import type { Surroundings } from "../backend.ts";
import type { EverosSettings } from "../config.ts";

const longestPauseMs = 60_000;

/** Keeps an EverOS running at the URL until the signal is aborted. One that somebody else started is left alone. */
export async function keepRunning(
  url: string,
  { command, root: given, env: added }: NonNullable<EverosSettings["start"]>,
  { dataDir, ledger, logger }: Surroundings,
  signal: AbortSignal,
): Promise<void> {
  const root = given ?? join(dataDir, "everos");
  const { SUMERU_TOKEN, ...inherited } = process.env as Record<string, string>;

  const logFile = join(dataDir, "everos.log");

  /** Resolves to how it ended. */
  async function run(...args: string[]): Promise<string> {
    signal.throwIfAborted();
    const launch = { cwd: dataDir, env: { ...inherited, ...added }, wrapper: [], ledger };
    const { child, close } = startTree(launch, [...command, ...args, "--root", root]);
    const stop = () => close();
    signal.addEventListener("abort", stop);
    // A log that cannot be written must not block the server.
    const log = createWriteStream(logFile, { mode: 0o600 }).on("error", () => {});
    for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (text) => log.write(text));
    child.once("exit", stop);
    const { exitCode, signal: killedBy } = await child;
    await stop();
    log.end();
    signal.removeEventListener("abort", stop);
    return `It ended with ${killedBy ?? `code ${exitCode}`}. See ${logFile}.`;
  }

  async function start(): Promise<string> {
    const config = join(root, "everos.toml");
    const made = existsSync(config) ? "" : await run("init");
    return existsSync(config) ? run("server", "start", "--host", "127.0.0.1", "--port", new URL(url).port) : made;
  }

  for (let pauseMs = 2000; !signal.aborted; pauseMs = Math.min(longestPauseMs, 2 * pauseMs)) {
    if (!(await answers(url))) {
      const cause = await start().catch((error: Error) => error.message);
      if (!signal.aborted) logger.warn({ cause }, "EverOS is not running, and will be started again");
    }
    await sleep(pauseMs, undefined, { signal, ref: false }).catch(() => {});
  }
}

const answers = (url: string): Promise<boolean> =>
  fetch(`${url}/health`, { method: "HEAD", signal: AbortSignal.timeout(2000) }).then(
    () => true,
    // One that is slow to answer is there all the same.
    (error: Error) => error.name === "TimeoutError",
  );
