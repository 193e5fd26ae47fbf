// `npm run bench` runs every suite in suites/. `npm run bench -- NAME [ARGUMENT…]` runs one.
import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { cleanUp } from "@sumeru/test/house";
import { missed } from "./report.ts";

const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const [only, ...args] = process.argv.slice(2);
if (only && !suites.includes(only)) throw new Error(`There is no suite ${only}. Choose from: ${suites.join(", ")}`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
for (const name of only ? [only] : suites) {
  console.log(`\n${name}`);
  try {
    await (await import(`./suites/${name}.ts`)).default(args);
  } catch (error) {
    console.error(error);
    missed.push(`${name} did not finish`);
  } finally {
    await cleanUp();
  }
}
console.log(missed.length ? `\nMissed:\n${missed.map((name) => `  ${name}`).join("\n")}` : "\nEvery target was met.");
process.exit(missed.length ? 1 : 0);
