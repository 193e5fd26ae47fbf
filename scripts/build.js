// Builds dist/ from what the packages ask for: see packages.js.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { libraries, packages } from "./packages.js";

const programs = packages.flatMap(({ folder, bundle = {} }) =>
  Object.entries(bundle).map(([out, source]) => ({ out, in: `${folder}/${source}` })),
);
/** @param {boolean} forBrowsers */
const libraryEntries = (forBrowsers) =>
  libraries
    .filter(({ browser = false }) => browser === forBrowsers)
    .map(({ name, source }) => ({ out: name, in: source }));

/**
 * zod's translations are half of its size, and `import { z }` hides from the bundler that none is used.
 * @type {import("esbuild").Plugin}
 */
const englishZod = {
  name: "english-zod",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js";' })),
};

/** @type {import("esbuild").BuildOptions} */
const common = { outdir: "dist", bundle: true, format: "esm", plugins: [englishZod], logLevel: "warning" };

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: [...programs, ...libraryEntries(false)],
    // Each command loads only its own chunks.
    splitting: true,
    platform: "node",
    target: "node20",
    external: ["better-sqlite3"],
    // Bundled CommonJS libraries call require(), which an ES module lacks.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    // Node keeps each file's text in memory. Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  }),
  build({ ...common, entryPoints: libraryEntries(true), platform: "browser", target: "es2022" }),
]);

for (const { folder, buildStep } of packages) {
  if (buildStep && spawnSync(process.execPath, [buildStep], { cwd: folder, stdio: ["ignore", 2, 2] }).status !== 0) {
    process.exit(1);
  }
}
