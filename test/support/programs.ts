// Real programs for tests and benchmarks. They are large, so each is installed on first use into .programs/,
// which is on no PATH of `npm start`.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { lock } from "proper-lockfile";

const programs = fileURLToPath(new URL("../../.programs", import.meta.url));

/** Runs `install(folder)` once for a name, however many test files ask at the same time. */
export async function installOnce(name, install) {
  const folder = join(programs, name.replaceAll(/[^\w.-]+/g, "_"));
  const marker = join(folder, ".installed");
  if (existsSync(marker)) return folder;
  mkdirSync(programs, { recursive: true });
  const release = await lock(folder, { realpath: false, stale: 60_000, retries: { retries: 1800, factor: 1 } });
  try {
    if (!existsSync(marker)) {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
      await install(folder);
      writeFileSync(marker, "");
    }
  } finally {
    await release();
  }
  return folder;
}

/** The path of `bin` from an npm package, given as `name@version`. */
export async function npmProgram(spec, bin) {
  const folder = await installOnce(spec, async (cwd) => {
    writeFileSync(join(cwd, "package.json"), "{}");
    await execa("npm", ["install", "--prefix", cwd, "--no-audit", "--no-fund", spec], { cwd });
  });
  return join(folder, "node_modules", ".bin", bin);
}

/** The path of `bin` from a PyPI requirement, or null as `missing` says. */
export async function pythonProgram(requirement, bin) {
  try {
    const folder = await installOnce(requirement, async (venv) => {
      await execa("python3", ["-m", "venv", venv]);
      await execa(join(venv, "bin", "pip"), ["install", "--quiet", requirement]);
    });
    return join(folder, "bin", bin);
  } catch (error) {
    return missing(`${requirement} from PyPI`, error);
  }
}

/** The path of a program on the PATH, or null as `missing` says. */
export function systemProgram(name) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? missing(name);
}

/** In CI a missing program is a failure. Elsewhere it is named, and its tests skip on the null. */
export function missing(what, cause) {
  if (process.env.CI) throw new Error(`These tests need ${what}`, { cause });
  console.warn(`Skipping the tests that need ${what}`);
  return null;
}
