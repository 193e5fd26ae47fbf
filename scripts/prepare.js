// npm runs this for `npm pack`, and when it installs from a git URL. It makes all that the package ships.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
// Left to go on, npm links its temporary clone into the prefix, deletes the clone, and fails with ENOENT.
if (gitUrl && npm_config_global === "true" && npm_config_install_links !== "true") {
  console.error("To install globally from a git URL, npm needs a flag: npm install --global --install-links URL");
  process.exit(1);
}

// pnpm runs it too, after each install, and the first step below would start that over.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  for (const step of ["install.js", "build.js", "build-types.js", "build-notices.js"]) {
    const script = fileURLToPath(new URL(step, import.meta.url));
    // Stdout is where `npm pack` names the tarball.
    if (spawnSync(process.execPath, [script], { stdio: ["ignore", 2, 2] }).status !== 0) process.exit(1);
  }
}
