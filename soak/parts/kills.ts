// kill -9 of the server at random moments, also while it starts, recovers and stops.
import { setTimeout as sleep } from "node:timers/promises";
import { withCrowd } from "../crowd/crowd.ts";

export default ({ dice, scaled }) =>
  withCrowd({ dice: dice.for("crowd"), errors: ["interrupted"] }, async (crowd) => {
    const { server, tally } = crowd;
    let startMs = 300;
    for (let kills = 0; kills < scaled(1000); kills++) {
      await crowd.progress(dice.upTo(dice.oneIn(20) ? 10_000 : 1000));
      await sleep(dice.below(10));
      if (dice.oneIn(20)) {
        process.kill(server.house.pid, "SIGTERM");
        await sleep(dice.below(10));
      }
      await server.stop("SIGKILL");
      tally.add("kills of a busy server");
      for (; dice.oneIn(4); kills++) {
        // The first half of a start only loads code.
        await server.startAndKill(startMs * (0.5 + dice.below(60) / 100));
        tally.add("kills of a starting server");
      }
      const start = performance.now();
      await server.start();
      startMs = performance.now() - start;
    }
  });
