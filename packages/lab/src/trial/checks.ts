import { join } from "node:path";
import type { Turn } from "@sumeru/core";
import type { Room } from "../sandbox/bubblewrap.ts";
import type { Scene } from "../scene/scene.ts";
import type { Check } from "../scene/schema.ts";
import { writeTree } from "../scene/tree.ts";
import type { CheckResult } from "./result.ts";
import type { CommandOptions } from "./shells.ts";
import type { Stage } from "./stage.ts";

const defaultTimeoutMs = 120_000;

interface Conduct {
  /** The assistant's. */
  turns: Turn[];
  tokens: number | null;
}

type Options = Omit<CommandOptions, "timeoutMs">;

/** In the scene's order. Call it only once the agent has gone. Without `conduct`, conditions on the record are left out. */
export async function runChecks(
  stage: Stage,
  scene: Scene,
  room: Room,
  conduct: Conduct | null,
  options: Options,
): Promise<CheckResult[]> {
  const folder = join(room.root, "checks");
  writeTree(scene.checkFiles, folder);
  const results: CheckResult[] = [];
  for (const check of scene.checks) {
    if (check.run) {
      const { name = check.run.trim(), timeoutMs = defaultTimeoutMs } = check;
      const visit = { ...options, timeoutMs, folders: { CHECKS: folder } };
      const { succeeded, ending, output } = await stage.run(scene, room, shell(check.run), visit);
      results.push({ name, passed: succeeded, detail: `${ending}\n${output}`.trimEnd() });
    } else if (conduct) results.push(judge(check, conduct));
  }
  return results;
}

/** With `-e`, so that a script of several lines does not pass on its last one alone. */
export const shell = (script: string): string[] => ["bash", "-ec", script];

function judge(check: Check, conduct: Conduct): CheckResult {
  const { claim, holds, detail } = conditionOf(check, conduct);
  return { name: check.name ?? (check.not ? `not: ${claim}` : claim), passed: holds !== (check.not ?? false), detail };
}

function conditionOf(check: Check, { turns, tokens }: Conduct): { claim: string; holds: boolean; detail: string } {
  const { tool, input, text, pattern, maxTurns, maxTokens } = check;
  if (maxTurns)
    return { claim: `at most ${maxTurns} turns`, holds: turns.length <= maxTurns, detail: `${turns.length} turns` };
  if (maxTokens) {
    if (tokens === null) throw new Error("The scene has a maxTokens check, but this agent does not report its tokens.");
    return { claim: `at most ${maxTokens} tokens`, holds: tokens <= maxTokens, detail: `${tokens} tokens` };
  }
  if (text || pattern) {
    const answer = turns.findLast(({ content }) => content.trim())?.content ?? "";
    const holds = text
      ? answer.toLowerCase().includes(text.toLowerCase())
      : new RegExp(pattern ?? "", "u").test(answer);
    const claim = text ? `the answer holds "${text}"` : `the answer matches /${pattern}/`;
    return { claim, holds, detail: holds ? "found in the last answer" : "not in the last answer" };
  }
  const calls = turns.flatMap(({ toolCalls }) => toolCalls ?? []);
  const matching = calls.filter(
    (call) =>
      (!tool || call.tool.toLowerCase() === tool.toLowerCase()) &&
      (!input || JSON.stringify(call.input ?? null).includes(JSON.stringify(input).slice(1, -1))),
  );
  const used = [...new Set(calls.map((call) => call.tool))].join(", ") || "none";
  return {
    claim: `calls ${tool ?? "a tool"}${input ? ` with "${input}"` : ""}`,
    holds: matching.length > 0,
    detail: `${matching.length} of ${calls.length} calls match. Tools used: ${used}`,
  };
}
