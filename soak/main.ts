// `npm run soak -- [PART…] [--seed N] [--scale FRACTION]`: see docs/soak.md.
import { randomInt } from "node:crypto";
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { cleanUp } from "@sumeru/test/house";
import { dice } from "./dice.ts";
import { fault, faultCount, say } from "./report.ts";
import { killStrays } from "./server.ts";

const parts = readdirSync(new URL("parts", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: `${randomInt(1e6)}` }, scale: { type: "string", default: "1" } },
});
const [seed, scale] = [Number(values.seed), Number(values.scale)];
const unknown = positionals.find((name) => !parts.includes(name));
if (unknown) throw new Error(`There is no part ${unknown}. Choose from: ${parts.join(", ")}`);
if (!Number.isInteger(seed) || !(scale > 0)) throw new Error("--seed is a whole number, and --scale is above 0.");

async function tidy() {
  killStrays();
  await cleanUp();
}
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => tidy().finally(() => process.exit(1)));

console.log(`Seed ${seed}, scale ${scale}`);
for (const name of positionals.length ? positionals : parts) {
  console.log(`\n${name}`);
  const start = performance.now();
  try {
    const part = (await import(`./parts/${name}.ts`)).default;
    await part({ dice: dice(`${seed} ${name}`), scaled: (full) => Math.ceil(full * scale) });
  } catch (error) {
    fault("the part did not finish", error.stack);
  } finally {
    await tidy();
  }
  say(`${Math.round((performance.now() - start) / 1000)} s`);
}
console.log(faultCount() ? `\n${faultCount()} faults with --seed ${seed} --scale ${scale}` : "\nNo fault was found.");
process.exit(faultCount() ? 1 : 0);
