import { expect, test } from "vitest";
import { agentHome, homeOf } from "../src/home.ts";

const launch = (env) => ({ cwd: "/project", env: { HOME: "/nobody", ...env } });

test.each([
  [["acp"], {}, "/nobody/.hermes"],
  [["acp"], { HERMES_HOME: "/data" }, "/data"],
  [["-p", "work", "acp"], {}, "/nobody/.hermes/profiles/work"],
  [["acp", "--profile=work"], { HERMES_HOME: "/data" }, "/data/profiles/work"],
  [["acp"], { HERMES_HOME: "/data/profiles/work" }, "/data/profiles/work"],
  [["-p", "default", "acp"], { HERMES_HOME: "/data/profiles/work" }, "/data"],
])("with %j and %j, its home is %s", (args, env, home) => {
  expect(homeOf(["hermes", ...args], launch(env))).toBe(home);
});

test("under another HOME, the login goes where the same command will look for it", () => {
  const { skills, login } = agentHome(["hermes", "-p", "work", "acp"], launch({ HERMES_HOME: "/data" }));
  expect(skills).toBe(".hermes/profiles/work/skills");
  expect(login.files).toContainEqual(
    expect.objectContaining({ from: "/data/profiles/work/.env", to: ".hermes/profiles/work/.env" }),
  );
});
