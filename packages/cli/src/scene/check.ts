import { type Finding, rehearse, Stage } from "@sumeru/lab";
import { CommandError } from "../exit-codes.ts";
import { counted } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { safe } from "../terminal/safe-text.ts";
import { findScenes } from "./find.ts";
import { interruption, type SandboxOptions, stageOptions } from "./surroundings.ts";

export default async function check(paths: string[], options: SandboxOptions & { json?: boolean }): Promise<void> {
  const scenes = findScenes(paths);
  const signal = interruption();
  const stage = await Stage.open(stageOptions(options, scenes));
  if (stage.noSandboxBecause) note(`The scenes' commands run without a sandbox. ${stage.noSandboxBecause}`);
  const checked: { scene: string; findings: Finding[] }[] = [];
  try {
    for (const scene of scenes) {
      const findings = await withProgress(`Checking ${scene.name}`, () => rehearse(stage, scene, signal));
      // Among several, a scene that cannot run here and has nothing to try does not fail the rest.
      if (scenes.length > 1 && scene.checks.length === 0) for (const finding of findings) finding.ok = null;
      checked.push({ scene: scene.name, findings });
      if (!options.json) stdout.line([stdout.style.bold(scene.name), ...findings.map(lineOf)].join("\n"));
    }
  } finally {
    await stage.close();
  }
  if (options.json) stdout.json(checked);
  const faulty = checked.filter(({ findings }) => findings.some(({ ok }) => ok === false));
  if (faulty.length > 0) throw new CommandError(`Found faults in ${counted(faulty.length, "scene")}.`);
}

function lineOf({ ok, text }: Finding): string {
  const { dim, green, red } = stdout.style;
  return `  ${ok === null ? dim("·") : ok ? green("✓") : red("✕")} ${safe(text).trimEnd().replaceAll("\n", "\n      ")}`;
}
