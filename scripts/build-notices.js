// The libraries are bundled into dist/, so their licences have to travel with it.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { manifestOf, packages } from "./packages.js";

/** Grows as it is walked, until it holds all that the packages depend on. */
const folders = new Set(packages.map(({ folder }) => realpathSync(folder)));
const notices = [];
for (const folder of folders) {
  const { name, version, license, dependencies = {}, private: isOurs } = manifestOf(folder);
  for (const dependency of Object.keys(dependencies)) {
    const places = createRequire(resolve(folder, "package.json")).resolve.paths(dependency) ?? [];
    const found = places.map((place) => join(place, dependency)).find(existsSync);
    if (found) folders.add(realpathSync(found));
  }
  if (isOurs) continue;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copyright|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8"));
  notices.push([`${name} ${version} (${license})`, ...texts].join("\n\n"));
}
writeFileSync("dist/NOTICES.txt", notices.sort().join(`\n\n${"-".repeat(80)}\n\n`));
