// Builds the console into one flat folder, which the server serves at /ui/.
import { cpSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../../dist/ui";

await build({
  entryPoints: ["src/main.tsx"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  minify: true,
  charset: "utf8",
  logLevel: "warning",
});
cpSync("public", outdir, { recursive: true });
