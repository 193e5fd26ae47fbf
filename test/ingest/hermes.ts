// Real Hermes as a person runs it, outside any house.
import { join } from "node:path";
import { execa } from "execa";
import { hermesHome } from "../support/hermes.ts";
import { basePath } from "../support/house.ts";

/** Gives a function that sends one message from a folder, and resolves to Hermes's id for the session. */
export function hermesIn(program, home, model, { settings, profile } = {}) {
  const HERMES_HOME = hermesHome(model, {
    folder: join(home, ".hermes", ...(profile ? ["profiles", profile] : [])),
    settings,
  });
  return async (cwd, message, ...args) => {
    const options = { cwd, env: { HOME: home, HERMES_HOME, PATH: basePath }, extendEnv: false, stdin: "ignore" };
    const { stderr } = await execa(program, ["chat", "-Q", "--yolo", "-q", message, ...args], options);
    return /session_id: (\S+)/.exec(stderr)[1];
  };
}
