// Bundles the program into dist/. Each package lists its entry points under "bundle" in its package.json.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** @param {string} folder */
const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

const entryPoints = readdirSync("packages").flatMap((name) =>
  Object.entries(manifestOf(`packages/${name}`).bundle ?? {}).map(([out, source]) => ({
    out,
    in: `packages/${name}/${source}`,
  })),
);

/**
 * zod's translations are half of its size, and `import { z }` hides from the bundler that none is used.
 * @type {import("esbuild").Plugin}
 */
const englishZod = {
  name: "english-zod",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js";' })),
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints,
  outdir: "dist",
  bundle: true,
  // Each command loads only its own chunks.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifestOf(".").dependencies),
  // Bundled CommonJS libraries call require(), which an ES module lacks.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  // Node keeps each file's text in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  plugins: [englishZod],
  logLevel: "warning",
});
