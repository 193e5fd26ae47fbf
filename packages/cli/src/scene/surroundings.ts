import { realpathSync } from "node:fs";
import type { Scene, StageOptions } from "@sumeru/lab";
import { expandHome } from "@sumeru/server";
import { CommandError, exitCodes } from "../exit-codes.ts";
import { note } from "../terminal/output.ts";

/** A stop that takes longer is stuck. */
const stopLimitMs = 30_000;

export interface SandboxOptions {
  sandbox: boolean;
  mount?: string[];
}

export function stageOptions(
  { sandbox, mount = [] }: SandboxOptions,
  scenes: Scene[],
  ...hide: string[]
): StageOptions {
  return {
    env: process.env as Record<string, string>,
    sandbox,
    mount: mount.map((path) => realpathSync(expandHome(path))),
    hide: [...scenes.map(({ folder }) => folder), ...hide],
  };
}

/** Aborts on Ctrl-C, so that agents are ended and their folders removed. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  // A second signal is ignored, because npm passes on the Ctrl-C that the terminal has already sent.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (controller.signal.aborted) return;
      note("Stopping.");
      controller.abort(new CommandError("Interrupted.", "cancelled"));
      setTimeout(() => process.exit(exitCodes.cancelled), stopLimitMs).unref();
    });
  }
  return controller.signal;
}
