import { FleetLab } from "@sumeru/fleet/trials";
import type { Lab, LabOptions, StageOptions } from "@sumeru/lab";
import { CommandError } from "../exit-codes.ts";
import { note } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

export async function openFleetLab({
  config: { fleet },
  internet,
  ...options
}: Omit<LabOptions, keyof StageOptions>): Promise<Lab & { parallel: number }> {
  if (!fleet) throw new CommandError("--fleet needs a config file with `fleet` in it. See docs/fleet.md.", "usage");
  const lab = await FleetLab.open({ ...options, fleet, offline: !internet, note: (text) => note(oneLine(text)) });
  const slots = [...lab.slots];
  note(oneLine(`Nodes: ${slots.map(([name, count]) => `${name} (${count} at once)`).join(", ")}.`));
  // Twice the room, so that the queue is never empty when a trial ends or a node joins.
  const parallel = 2 * slots.reduce((sum, [, count]) => sum + count, 0);
  return { agents: lab.agents, run: lab.run, close: () => lab.close(), parallel };
}
