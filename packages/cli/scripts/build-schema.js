import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

writeFileSync("../../dist/sumeru.schema.json", execFileSync(process.execPath, ["../../dist/sumeru.js", "schema"]));
