// Gives each library in dist/ its declarations: dist/NAME.d.ts, and under dist/types those that it reaches.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { libraries, manifestOf } from "./packages.js";

const specifiers = /(?<=\bfrom "|\bimport[ (]")[^"]+(?=")/g;
const { dependencies } = manifestOf(".");
const emitted = mkdtempSync("dist/emitted-");
const copied = new Set();

/**
 * Copies a source file's declarations, and gives the path to import them by.
 * @param {string} source
 * @returns {string}
 */
function ship(source) {
  const stem = relative("packages", source).replace(/\.ts$/, "");
  if (!copied.has(stem)) {
    copied.add(stem);
    const target = `dist/types/${stem}.d.ts`;
    const text = readFileSync(join(emitted, `${stem}.d.ts`), "utf8").replace(specifiers, (specifier) => {
      if (specifier.startsWith(".") || specifier.startsWith("@sumeru/")) {
        return `./${relative(dirname(target), ship(createRequire(resolve(source)).resolve(specifier)))}`;
      }
      if (specifier.startsWith("node:") || specifier.replace(/^((@[^/]+\/)?[^/]+).*/, "$1") in dependencies)
        return specifier;
      throw new Error(
        `The types of ${source} need "${specifier}". Keep it out of them, or make it a dependency of sumeru.`,
      );
    });
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  }
  return `dist/types/${stem}.js`;
}

/**
 * @param {string[]} files
 * @param {string[]} flags
 */
function tsc(files, ...flags) {
  const project = join(emitted, "tsconfig.json");
  const output = { noEmit: false, declaration: true, emitDeclarationOnly: true, outDir: "." };
  const compilerOptions = { ...output, rootDir: resolve("packages") };
  writeFileSync(project, JSON.stringify({ extends: resolve("tsconfig.json"), compilerOptions, files, include: [] }));
  return execFileSync("node_modules/.bin/tsc", ["--project", project, ...flags], { encoding: "utf8" });
}

try {
  // tsc emits nothing for a workspace package that it reaches through node_modules, unless its files are named.
  const entries = libraries.map(({ source }) => resolve(source));
  const reached = tsc(entries, "--listFilesOnly").split("\n");
  tsc(reached.filter((file) => file.startsWith(resolve("packages"))));
  for (const { name, source } of libraries) {
    const from = JSON.stringify(`./${relative("dist", ship(source))}`);
    const hasDefault = /^export default /m.test(readFileSync(source, "utf8"));
    writeFileSync(
      `dist/${name}.d.ts`,
      `export * from ${from};\n${hasDefault ? `export { default } from ${from};\n` : ""}`,
    );
  }
} finally {
  rmSync(emitted, { recursive: true });
}
