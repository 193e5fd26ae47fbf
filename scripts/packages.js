// What each package asks of the build, in its package.json:
//
//   "bundle":    { "NAME": "src/x.ts" }                  dist/NAME.js, a program or a worker
//   "library":   { "NAME": { "source": "src/x.ts" } }    `import "sumeru/NAME"`, with types.
//                                                        With "browser": true it imports nothing of Node's.
//   "buildStep": "build.js"                              a script of its own, which Node runs in the package's
//                                                        folder after the bundle. It writes into ../../dist.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * @typedef {{ source: string, browser?: boolean }} Library
 * @typedef {{ folder: string, bundle?: Record<string, string>, library?: Record<string, Library>, buildStep?: string }} Package
 */

/** @param {string} folder */
export const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

/** @type {Package[]} */
export const packages = readdirSync("packages")
  .map((name) => `packages/${name}`)
  .filter((folder) => existsSync(`${folder}/package.json`))
  .map((folder) => ({ folder, ...manifestOf(folder) }));

export const libraries = packages.flatMap(({ folder, library = {} }) =>
  Object.entries(library).map(([name, { source, browser }]) => ({ name, source: `${folder}/${source}`, browser })),
);
