import type { OutFolder } from "../experiment/out-folder.ts";
import type { Results } from "../experiment/results.ts";
import { junitOf } from "./junit.ts";
import { pageOf } from "./page.ts";

export * as wording from "./wording.ts";

export async function writeReports(results: Results, out: OutFolder): Promise<void> {
  await out.write("results.json", `${JSON.stringify(results, null, 2)}\n`);
  await out.write("junit.xml", junitOf(results));
  await out.write("report.html", pageOf(results, out));
}
