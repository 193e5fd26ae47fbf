import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { onTestFinished } from "vitest";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { startFakeModel } from "../support/fake-model.ts";
import { basePath, scratch, startHouse, valuesOf } from "../support/house.ts";

// The first download takes longer than a test may.
await claudeProgram();

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

export const git = (cwd, ...args) =>
  execaSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env: { PATH: basePath },
    extendEnv: false,
  }).stdout;

export function repository(files) {
  const cwd = write(scratch(), files);
  git(cwd, "init");
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Begin");
  return cwd;
}

/** A house for one test, with the real Claude Code as its gateway `claude`, and a session of it. */
export async function startClaude(config = {}, { cwd = scratch(), ...options } = {}) {
  const model = await startFakeModel();
  const house = await startHouse({ gateways: { claude: await claudeGateway(model, { cwd, ...config }) } }, options);
  onTestFinished(async () => {
    await house.stop();
    model.close();
  });
  return { model, house, cwd, session: await house.open("claude") };
}

/** Each turn as `role: content`. */
export const spoken = (events) => valuesOf(events, "turn").map(({ role, content }) => `${role}: ${content}`);

/** A shell command that waits until the test writes this file. */
export const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.02; done`;

export const inBackground = (command) => ({ name: "Bash", input: { command, run_in_background: true } });
