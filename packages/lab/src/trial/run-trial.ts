import { type Launch, messageOf, shorten, type Turn } from "@sumeru/core";
import type { House } from "@sumeru/server";
import type { Room } from "../sandbox/bubblewrap.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { runChecks } from "./checks.ts";
import { furnishHome } from "./home.ts";
import { type AgentIdentity, type CheckResult, fileNames, type TrialResult, tokensOf } from "./result.ts";
import type { Guest, Stage } from "./stage.ts";
import { stepsOf } from "./steps.ts";
import { blankOutput, type Trial, type TrialOptions, type TrialOutput } from "./trial.ts";
import { workspaceDiff } from "./workspace-diff.ts";

interface Surroundings {
  stage: Stage;
  guest: Guest;
  identity: AgentIdentity;
  /** The lab's own, which launches each agent as `launches` says for its folder. */
  house: House;
  launches: Map<string, Launch>;
  mask(text: string): string;
}

/** A trial under way. */
type Work = Surroundings & Trial & TrialOptions & TrialOutput & { room: Room };

/** checks.txt has the rest. */
const detailLength = 2000;

/** One trial on this machine, from a fresh room to its result and files. */
export async function runTrial(trial: Trial, options: TrialOptions, around: Surroundings): Promise<TrialOutput> {
  const output = blankOutput(trial, {
    agent: around.identity,
    sandboxed: around.stage.sandbox !== null,
    sumeru: around.house.version,
  });
  try {
    await around.stage.inRoom(trial.scene, (room) => fill({ ...around, ...trial, ...options, ...output, room }));
  } catch (error) {
    options.signal.throwIfAborted();
    Object.assign(output.result, { status: "error", reason: around.mask(messageOf(error)) });
  }
  return output;
}

/** Step by step, so that a trial which breaks off keeps what it has. */
async function fill(work: Work): Promise<void> {
  const { result, files, variant, room, house, mask } = work;
  const { id, turns, ...attempted } = await converse(work);
  const answers = turns.filter(({ role }) => role === "assistant");
  const calls = answers.flatMap(({ toolCalls }) => toolCalls ?? []);
  files[fileNames.steps] = JSON.stringify(stepsOf(mask(variant.task), turns, room));
  Object.assign(result, {
    sessionId: id,
    ...attempted,
    turns: answers.length,
    toolCalls: calls.length,
    toolErrors: calls.filter(({ isError, exitCode }) => isError ?? Boolean(exitCode)).length,
  } satisfies Partial<TrialResult>);

  const keepBundle = async (): Promise<void> => {
    const { body } = await house.store.exportSession(id, "bundle");
    files[fileNames.bundle] = Buffer.concat(await body.toArray());
  };
  // Both must have ended before the room goes.
  const both = [keepBundle(), examine(work, answers)];
  await Promise.allSettled(both);
  await Promise.all(both);
}

/** The diff comes first, since checks may write to the workspace. */
async function examine({ result, files, scene, room, stage, signal, mask }: Work, answers: Turn[]): Promise<void> {
  files[fileNames.diff] = await workspaceDiff(scene.workspace, room.workspace, mask);
  if (result.ending === "error") return;

  const conduct = { turns: answers, tokens: tokensOf(result) };
  const checks = await runChecks(stage, scene, room, conduct, { signal, mask });
  files[fileNames.checks] = checks
    .map(({ name, passed, detail }) => `${passed ? "PASS" : "FAIL"} ${name}\n${detail}\n`)
    .join("\n");
  result.checks = checks.map((check) => ({ ...check, detail: shorten(check.detail, detailLength) }));
  Object.assign(result, outcomeOf(result.reason, checks));
}

/** When it settles, the agent and all that it started have gone. */
async function converse(work: Work): Promise<Attempt & { id: string }> {
  const { scene, variant, gateway, room, stage, guest, house, launches, signal, onTokens } = work;
  furnishHome(room.home, guest.agent, variant);
  for (const content of variant.recall ?? []) await house.memories.add(room.workspace, content);
  const session = await house.sessions.create(gateway, { workspaceRoot: room.workspace });
  try {
    launches.set(room.workspace, stage.launchFor(guest, scene, room));
    const timeoutMs = Math.min(scene.timeoutMs, guest.agent.gateway.settings.sendTimeoutMs);
    return { id: session.id, ...(await attempt(house, session, variant.task, { signal, onTokens, timeoutMs })) };
  } finally {
    await house.sessions.close(session);
    launches.delete(room.workspace);
  }
}

function outcomeOf(cutShort: string | null, checks: CheckResult[]): Pick<TrialResult, "status" | "reason"> {
  const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
  if (cutShort) return { status: "failed", reason: cutShort };
  if (failed.length > 0) return { status: "failed", reason: `Failed: ${failed.join("; ")}` };
  return { status: checks.length > 0 ? "passed" : "observed", reason: null };
}
