import { join } from "node:path";
import { SetupError } from "@sumeru/core";
import type { Room } from "../sandbox/bubblewrap.ts";
import type { Scene } from "../scene/scene.ts";
import { writeTree } from "../scene/tree.ts";
import { runChecks, shell } from "./checks.ts";
import type { CheckResult } from "./result.ts";
import type { Stage } from "./stage.ts";

export interface Finding {
  /** Null for a remark. */
  ok: boolean | null;
  text: string;
}

/** Tries a scene with no agent: its commands must fail on the untouched workspace, and pass after the solution. */
export async function rehearse(stage: Stage, scene: Scene, signal: AbortSignal): Promise<Finding[]> {
  try {
    stage.toolbox(scene);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return [{ ok: false, text: error.message }];
  }
  if (scene.checks.length === 0) return [{ ok: null, text: "It has no checks, so its trials are only observed." }];
  const conditions = scene.checks.filter(({ run }) => !run).length;
  const findings: Finding[] = conditions
    ? [{ ok: null, text: `Checks on the record (${conditions}) need an agent.` }]
    : [];
  if (conditions === scene.checks.length) return findings;

  const failures = async (room: Room): Promise<CheckResult[]> =>
    (await runChecks(stage, scene, room, null, { signal })).filter(({ passed }) => !passed);
  if ((await stage.inRoom(scene, failures)).length > 0)
    findings.push({ ok: true, text: "The untouched workspace fails." });
  else findings.push({ ok: conditions ? null : false, text: "The untouched workspace passes every command." });

  if (scene.solution.size === 0)
    return [...findings, { ok: null, text: "There is no solution/ to show that it can be done." }];
  const faults = await stage.inRoom(scene, async (room) => {
    const folder = join(room.root, "solution");
    writeTree(scene.solution, folder);
    const script = scene.solution.has("solve.sh") ? 'bash -e "$SOLUTION/solve.sh"' : 'cp -R "$SOLUTION/." .';
    const options = { folders: { SOLUTION: folder }, timeoutMs: scene.timeoutMs, signal };
    const { succeeded, ending, output } = await stage.run(scene, room, shell(script), options);
    if (!succeeded) return [`The solution ${ending}\n${output}`];
    return (await failures(room)).map(({ name, detail }) => `The solution fails "${name}", which ${detail}`);
  });
  if (faults.length === 0) findings.push({ ok: true, text: "The solution passes." });
  return [...findings, ...faults.map((text) => ({ ok: false, text }))];
}
