// Readers that stop reading while much is said. They must cost the server no more for that, hold up nobody, and miss nothing.
import { withCrowd } from "../crowd/crowd.ts";
import { checkGrowth, footprintOf, probed } from "../footprint.ts";
import { open, send, watch } from "../load.ts";
import { fault } from "../report.ts";
import { ask, envelopeOf } from "../wire.ts";

const readers = 16;
/** About 200 KiB, which a reader gets in the message and again in the answer. */
const answer = `${"-".repeat(200_000)}end`;

export default ({ dice, scaled }) =>
  withCrowd({ dice: dice.for("crowd"), errors: [], server: probed }, async ({ server, tally }) => {
    for (let round = 0; round < scaled(20); round++) {
      const session = await open(server, "demo");
      const watchers = () => Promise.all(Array.from({ length: readers / 2 }, () => watch(session)));
      const before = await footprintOf(server, "before");
      const early = await watchers();
      let lastId;
      // Several times what the kernel holds for a socket.
      for (let count = 0; count < 40; count++) lastId = await send(session, `/say ${answer}`, answer);
      const late = await watchers();
      // Each may hold one batch of the log, as events and as text.
      checkGrowth(before, await footprintOf(server, `${readers} stalled readers`), { live: readers * 5 });

      await envelopeOf(await ask("DELETE", session));
      for (const reader of [...early, ...late]) {
        if (dice.oneIn(2)) reader.hangUp();
        else if ((await reader.readAll()) !== lastId) fault("a stalled reader missed the last events", session);
      }
      tally.add("stalled readers", readers);
    }
  });
