// Runs the built program as a person or a script would, with none of this process's environment.
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { basePath, sumeru } from "../support/house.ts";

/** What npm puts on the PATH. */
export const bin = sumeru.replace(/js$/, "cjs");

/** `house` needs only a `home`. Gives a function that runs `sumeru ARGS…`, with execa's options last if any. */
export function cliOf(house, defaults = {}) {
  return (...args) => {
    const { env, ...options } = typeof args.at(-1) === "object" ? args.pop() : {};
    return execa(process.execPath, [bin, ...args], {
      cwd: house.home,
      env: { HOME: house.home, PATH: basePath, SUMERU_URL: house.url, ...defaults, ...env },
      extendEnv: false,
      reject: false,
      ...options,
    });
  };
}

export const sessionIn = (text) => /ses_\w+/.exec(text)[0];

/** Gives a function that returns what a running command has written so far. */
export function collect(stream) {
  let text = "";
  stream.on("data", (chunk) => (text += chunk));
  return () => text;
}

/** Waits for a running `sumeru start`, stops it after the test, and gives the environment that reaches it. */
export async function started(server) {
  onTestFinished(() => server.kill() && server);
  const stdout = collect(server.stdout);
  await expect.poll(stdout).toContain("Listening on");
  return { SUMERU_URL: /http\S+/.exec(stdout())[0] };
}
