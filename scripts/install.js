// Installs the workspace with nothing but Node and npm. It does nothing when the lockfile is already installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const stampFile = "node_modules/.sumeru-installed";
// better-sqlite3 is built for one version of Node's ABI, so a new Node needs a new install.
const stamp = `${process.versions.modules} ${createHash("sha256").update(readFileSync("pnpm-lock.yaml")).digest("hex")}`;
const installed = existsSync(stampFile) ? readFileSync(stampFile, "utf8") : null;

/** @param {string[]} args */
function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // `npm install --global` hands its flag down, and npx then fails to fetch a package that it has not cached.
  const env = { ...process.env, npm_config_global: "false", npm_config_location: "user" };
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], { env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (installed !== stamp) {
  pnpm("install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false");
  if (installed && !installed.startsWith(`${process.versions.modules} `)) pnpm("rebuild", "better-sqlite3");
  writeFileSync(stampFile, stamp);
}
