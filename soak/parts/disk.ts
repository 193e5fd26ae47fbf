// The disk fills at random moments, and at times the server is killed or stopped before there is room again.
import { setTimeout as sleep } from "node:timers/promises";
import { withCrowd } from "../crowd/crowd.ts";
import { smallDisk } from "../small-disk.ts";

export default async function disk({ dice, scaled }) {
  const disk = await smallDisk();
  const options = { dice: dice.for("crowd"), errors: ["record_error", "interrupted"], server: disk.serverOptions };
  await withCrowd(options, async (crowd) => {
    const { server, tally } = crowd;
    for (let fills = 0; fills < scaled(200); fills++) {
      await crowd.progress(dice.upTo(3000));
      await disk.fill(server.house.pid, dice.upTo(200_000));
      tally.add("full disks");
      await sleep(dice.upTo(2000));
      if (dice.oneIn(4)) {
        await server.stop(dice.pick(["SIGKILL", "SIGTERM"]));
        await server.start();
        tally.add("starts on a full disk");
        await sleep(dice.upTo(1000));
      }
      await disk.free(server.house.pid);
    }
  }).finally(disk.close);
}
