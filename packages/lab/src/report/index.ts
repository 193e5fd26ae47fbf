import type { OutFolder } from "../experiment/out-folder.ts";
import type { Results } from "../experiment/results.ts";
import { junitOf } from "./junit.ts";
import { pageOf } from "./page.ts";

export * as wording from "./wording.ts";

export function writeReports(results: Results, out: OutFolder): void {
  out.write("results.json", `${JSON.stringify(results, null, 2)}\n`);
  out.write("junit.xml", junitOf(results));
  out.write("report.html", pageOf(results, out));
}
