// kill -9 of agents at random moments, under a server that stays up.
import { setTimeout as sleep } from "node:timers/promises";
import { withCrowd } from "../crowd/crowd.ts";
import { kill, processesIn } from "../processes.ts";

export default ({ dice, scaled }) =>
  withCrowd({ dice: dice.for("crowd"), errors: ["adapter_error"] }, async (crowd) => {
    const { server, tally } = crowd;
    for (let kills = 0; kills < scaled(1000); ) {
      await crowd.progress(dice.upTo(1000));
      await sleep(dice.below(10));
      const agents = processesIn(server.folder).filter(({ parent }) => parent === server.house.pid);
      if (!agents.length) continue;
      const { pid, cwd } = dice.pick(agents);
      crowd.witnesses.find(({ folder }) => folder === cwd).kills++;
      kill(pid);
      kills++;
      tally.add("kills of an agent");
    }
    // A message that is sent before the server has heard of the last death may still fail.
    await crowd.progress(500);
  });
