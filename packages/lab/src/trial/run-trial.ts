import { buffer } from "node:stream/consumers";
import type { SumeruClient } from "@sumeru/client";
import { type Launch, messageOf } from "@sumeru/core";
import type { Room } from "../sandbox/bubblewrap.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { runChecks } from "./checks.ts";
import { furnishHome } from "./home.ts";
import { type AgentIdentity, type CheckResult, fileNames, type TrialResult, tokensOf } from "./result.ts";
import type { Guest, Stage } from "./stage.ts";
import { shorten, stepsOf } from "./steps.ts";
import { blankOutput, type Trial, type TrialOptions, type TrialOutput } from "./trial.ts";
import { workspaceDiff } from "./workspace-diff.ts";

export interface Surroundings {
  stage: Stage;
  guest: Guest;
  identity: AgentIdentity;
  /** Of the lab's own house, which launches each agent as `launches` says for its folder. */
  client: SumeruClient;
  launches: Map<string, Launch>;
  mask(text: string): string;
  version: string;
}

/** checks.txt has the rest. */
const detailLength = 2000;

/** One trial on this machine, from a fresh room to its result and files. */
export async function runTrial(trial: Trial, options: TrialOptions, around: Surroundings): Promise<TrialOutput> {
  const output = blankOutput(trial, {
    agent: around.identity,
    sandboxed: around.stage.sandbox !== null,
    sumeru: around.version,
  });
  try {
    await around.stage.inRoom(trial.scene, (room) => fill(output, trial, room, options, around));
  } catch (error) {
    options.signal.throwIfAborted();
    Object.assign(output.result, { status: "error", reason: around.mask(messageOf(error)) });
  }
  return output;
}

/** Step by step, so that a trial which breaks off keeps what it has. */
async function fill(
  { result, files }: TrialOutput,
  trial: Trial,
  room: Room,
  options: TrialOptions,
  around: Surroundings,
): Promise<void> {
  const { stage, client, mask } = around;
  const { id, turns, ...attempted } = await converse(trial, room, options, around);
  const [bundle, diff] = await Promise.all([
    client.export(id).then(({ body }) => buffer(body)),
    workspaceDiff(trial.scene.workspace, room.workspace, mask),
  ]);
  const answers = turns.filter(({ role }) => role === "assistant");
  const calls = answers.flatMap(({ toolCalls }) => toolCalls ?? []);
  Object.assign(files, {
    [fileNames.bundle]: bundle,
    [fileNames.diff]: diff,
    [fileNames.steps]: JSON.stringify(stepsOf(mask(trial.variant.task), turns, room)),
  });
  Object.assign(result, {
    sessionId: id,
    ...attempted,
    turns: answers.length,
    toolCalls: calls.length,
    toolErrors: calls.filter(({ isError, exitCode }) => isError ?? Boolean(exitCode)).length,
  } satisfies Partial<TrialResult>);
  if (result.ending === "error") return;

  const conduct = { turns: answers, tokens: tokensOf(result) };
  const checks = await runChecks(stage, trial.scene, room, conduct, { signal: options.signal, mask });
  files[fileNames.checks] = checks
    .map(({ name, passed, detail }) => `${passed ? "PASS" : "FAIL"} ${name}\n${detail}\n`)
    .join("\n");
  result.checks = checks.map((check) => ({ ...check, detail: shorten(check.detail, detailLength) }));
  Object.assign(result, outcomeOf(result.reason, checks));
}

/** When it settles, the agent and all that it started have gone. */
async function converse(
  trial: Trial,
  room: Room,
  options: TrialOptions,
  around: Surroundings,
): Promise<Attempt & { id: string }> {
  const { scene, variant, gateway } = trial;
  const { stage, guest, client, launches } = around;
  furnishHome(room.home, guest.agent, variant);
  for (const content of variant.recall ?? [])
    await client.call("POST", "/memory", { json: { project: room.workspace, content } });
  const { id } = await client.createSession(gateway, { cwd: room.workspace });
  try {
    launches.set(room.workspace, stage.launchFor(guest, scene, room));
    const timeoutMs = Math.min(scene.timeoutMs, guest.agent.gateway.settings.sendTimeoutMs);
    return { id, ...(await attempt(client, id, variant.task, { ...options, timeoutMs })) };
  } finally {
    await client.close(id);
    launches.delete(room.workspace);
  }
}

function outcomeOf(cutShort: string | null, checks: CheckResult[]): Pick<TrialResult, "status" | "reason"> {
  const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
  if (cutShort) return { status: "failed", reason: cutShort };
  if (failed.length > 0) return { status: "failed", reason: `Failed: ${failed.join("; ")}` };
  return { status: checks.length > 0 ? "passed" : "observed", reason: null };
}
