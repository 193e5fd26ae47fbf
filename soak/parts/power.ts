// Power cuts. After kill -9 the kernel still has all that was written, so here what was not synced is taken back too.
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { scratch } from "@sumeru/test/house";
import { systemProgram } from "@sumeru/test/programs";
import { execa } from "execa";
import { withCrowd } from "../crowd/crowd.ts";
import { fault } from "../report.ts";

export default async function power({ dice, scaled }) {
  const compiler = systemProgram("cc");
  if (!compiler) return;
  const [dataDir, undo, library] = [scratch(), scratch(), join(scratch(), "unsynced.so")];
  await execa(compiler, ["-shared", "-fPIC", "-o", library, fileURLToPath(new URL("../unsynced.c", import.meta.url))]);
  const env = { LD_PRELOAD: library, SOAK_DATA: dataDir, SOAK_UNDO: undo };

  await withCrowd({ dice: dice.for("crowd"), errors: ["interrupted"], server: { dataDir, env } }, async (crowd) => {
    const { server, tally } = crowd;
    for (let cuts = 0; cuts < scaled(300); cuts++) {
      await crowd.progress(dice.upTo(3000));
      await sleep(dice.below(10));
      await server.stop("SIGKILL");
      if (!readdirSync(undo).length) fault("the server's writes were not seen", "It must write with pwrite.");
      tally.add("power cuts");
      tally.add("writes taken back", takeBack(undo, dice.for(cuts)));
      await server.start();
    }
  });
}

/** A disk may keep any of the writes since a file's last sync, in any order. Gives the number that it lost. */
function takeBack(undo, dice) {
  let lost = 0;
  for (const name of readdirSync(undo).filter((name) => name.endsWith(".undo"))) {
    const file = openSync(join(undo, name.replace(".undo", "")), "r+");
    const { size } = fstatSync(file);
    const oneIn = dice.pick([1, 1, 2, 20]);
    for (const { offset, before } of [...entriesOf(readFileSync(join(undo, name)))].reverse()) {
      if (offset + before.length > size || !dice.oneIn(oneIn)) continue;
      writeSync(file, before, 0, before.length, offset);
      lost++;
    }
    closeSync(file);
  }
  for (const name of readdirSync(undo)) rmSync(join(undo, name));
  return lost;
}

/** A last entry that was cut short is left out, since its write never began. */
function* entriesOf(log) {
  for (let at = 16; at <= log.length; ) {
    const [offset, length] = [at - 16, at - 8].map((field) => Number(log.readBigInt64LE(field)));
    if (at + length <= log.length) yield { offset, before: log.subarray(at, at + length) };
    at += length + 16;
  }
}
