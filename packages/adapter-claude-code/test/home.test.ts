import { expect, test } from "vitest";
import { write } from "../../../test/claude-code/setup.ts";
import { scratch } from "../../../test/support/house.ts";
import { home } from "../src/home.ts";

test.each([
  [{}, {}, false],
  [{ CLAUDE_CODE_USE_BEDROCK: "0" }, {}, false],
  [{ CLAUDE_CODE_USE_BEDROCK: "1" }, {}, true],
  [{ CLAUDE_CODE_USE_ANTHROPIC_AWS: "true" }, {}, true],
  [{}, { CLAUDE_CODE_USE_BEDROCK: "1" }, true],
])("with the environment %o and the settings' %o, cloud credentials are a login: %s", (env, set, isLogin) => {
  const settings = JSON.stringify({ env: { ...set, AWS_SECRET_ACCESS_KEY: "cloud-key" } });
  const HOME = write(scratch(), { ".claude/settings.json": settings });
  const { login } = home({}, { cwd: HOME, env: { HOME, ...env } });
  const { keep } = login.files.find(({ to }) => to === ".claude/settings.json");
  expect([login.env.test("AWS_SECRET_ACCESS_KEY"), keep(settings).includes("cloud-key")]).toEqual([isLogin, isLogin]);
});
