// The checks in test/fuzz and the fuzzed bundles, for longer and on this run's seed.
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { fault, say } from "../report.ts";

export default async ({ dice, scaled }) => {
  if (scaled(20) === 1) return say("At this scale they are the short forms, which npm test runs by themselves.");
  const env = { FUZZ_SEED: `${dice.below(1e6)}`, FUZZ_SCALE: `${scaled(20)}` };
  const { failed } = await execa("vitest", ["run", "--retry=0", "--reporter=verbose", "test/fuzz"], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    env,
    preferLocal: true,
    stdio: "inherit",
    reject: false,
  });
  if (failed)
    fault("a check failed", `FUZZ_SEED=${env.FUZZ_SEED} FUZZ_SCALE=${env.FUZZ_SCALE} npm test -- FILE repeats it.`);
};
