// Adds the package's `bin` and the config's JSON Schema to dist/.
//
// dist/sumeru.js is the whole program, in ES modules that load on demand. Node takes longer over those than a search
// takes. So the `bin` runs dist/quick.cjs: the same main.ts as one file, with only the quick commands' code in it.
// In place of any other command's code it loads the whole program, which reads the arguments again.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** The modules that are loaded on demand and need nothing but the client. */
const quick = [
  "failure",
  "status",
  "send",
  "answer",
  "cancel",
  "sessions",
  "search",
  "show",
  "memory-search",
  "memory-list",
  "memory-add",
  "hook-capture",
];

/** @type {import("esbuild").Plugin} */
const quickCommands = {
  name: "quick-commands",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\.ts$/ }, ({ kind, path }) =>
      kind === "dynamic-import" && !quick.some((name) => path === `../commands/${name}.ts` || path === `./${name}.ts`)
        ? { path: "whole-program", namespace: "stand-in" }
        : undefined,
    );
    onLoad({ filter: /^whole-program$/ }, () => ({ contents: "export default wholeProgram;" }));
    // Code that loads on demand from a single file keeps all that it imports, which here would be zod.
    onLoad({ filter: /core.src.index\.ts$/ }, () => ({
      contents: 'export * from "./errors.ts"; export * from "./event-names.ts"; export * from "./limits.ts";',
    }));
    // commander loads this for subcommands that are programs of their own, and there are none.
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "nothing", namespace: "stand-in" } : undefined,
    );
    onLoad({ filter: /^nothing$/ }, () => ({ contents: "" }));
  },
};

await build({
  entryPoints: { sumeru: "src/bin.ts", quick: "src/main.ts", "prompt-hook": "src/prompt-hook.ts" },
  outdir: "../../dist",
  outExtension: { ".js": ".cjs" },
  external: ["./sumeru.js"],
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [quickCommands],
  logLevel: "warning",
});

writeFileSync("../../dist/sumeru.schema.json", execFileSync(process.execPath, ["../../dist/sumeru.js", "schema"]));
