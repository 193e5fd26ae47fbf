// Finds what a program needs in order to start, so that the sandbox can show that and no more.

import { execFileSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram, isWithin } from "@sumeru/adapter-kit";
import { SetupError } from "@sumeru/core";

export interface Program {
  /** Starts it whatever the PATH, so that a script's interpreter need not be among the agent's tools. */
  argv: [string, ...string[]];
  /** The files and folders of its install. */
  paths: string[];
}

type Env = Record<string, string>;
const deepestChain = 5;

/** Null if it is not there. */
export function locate(name: string, env: Env, depth = 0): Program | null {
  const found = findProgram(name, { cwd: process.cwd(), env });
  if (!found || depth > deepestChain) return null;
  const file = behindShim(found, env);
  const paths = installOf(file);
  const head = headOf(file);
  const [interpreter, ...words] = /^#!(.*)/.exec(head)?.[1]?.trim().split(/\s+/) ?? [];
  if (!interpreter) return { argv: [file], paths };

  const viaEnv = basename(interpreter) === "env";
  const [runner = "", ...options] = viaEnv ? words.filter((word) => word !== "-S") : [interpreter];
  const program = locate(runner, env, depth + 1);
  if (!program) throw new SetupError(`${name} is a script for ${runner}, which was not found. Install it.`);
  // Installers often put a launcher on the PATH that only hands over to the real program.
  const launched = /^(?:''')?exec'? +["']?(\/[^\s"']+)/m.exec(head)?.[1];
  paths.push(...program.paths, ...((launched && locate(launched, env, depth + 1)?.paths) || []));
  return { argv: viaEnv ? [...program.argv, ...options, file] : [file], paths };
}

/** A version manager's shim chooses the program by the user's own settings, which a trial lacks. */
function behindShim(file: string, env: Env): string {
  const [, root, manager] = /^(.*\/\.?(pyenv|rbenv|nodenv|asdf|mise|volta))\/(?:shims|bin)\/[^/]+$/.exec(file) ?? [];
  const program = manager && findProgram(manager, { cwd: "/", env: { PATH: `${root}/bin:${env.PATH}` } });
  if (!program) return file;
  try {
    return execFileSync(program, ["which", basename(file)], { env, encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    throw new SetupError(`${file} is only a shim: ${manager} has no version of it selected. Select one.`);
  }
}

/** The file, with the packages, virtual environment or libraries that it was installed among. */
export function installOf(file: string): string[] {
  const around = [...new Set([file, realpathSync(file)])].flatMap((path) => {
    const packages = /^.*?\/node_modules(?=\/)/.exec(path)?.[0];
    if (packages) return packages;
    if (basename(dirname(path)) !== "bin") return [];
    const prefix = dirname(dirname(path));
    return existsSync(join(prefix, "pyvenv.cfg")) ? virtualEnvironment(prefix) : librariesOf(prefix);
  });
  return [file, ...around.filter((folder) => !isWithin(folder, homedir()))];
}

function librariesOf(prefix: string): string[] {
  const isShared = prefix === homedir() || prefix === join(homedir(), ".local");
  return isShared ? [] : ["lib", "lib64", "libexec"].map((name) => join(prefix, name));
}

function virtualEnvironment(root: string): string[] {
  const within = (folder: string): string[] =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  // `pip install -e` leaves the code where it was, and notes the place.
  const editable = within(join(root, "lib"))
    .filter((folder) => basename(folder).startsWith("python"))
    .flatMap((python) => within(join(python, "site-packages")))
    .map((entry) => join(entry, "direct_url.json"))
    .filter(existsSync)
    .map((note) => JSON.parse(readFileSync(note, "utf8")))
    .flatMap(({ url, dir_info }) => (dir_info?.editable ? fileURLToPath(url) : []));
  const base = /^home *= *(.+)$/m.exec(readFileSync(join(root, "pyvenv.cfg"), "utf8"))?.[1];
  return [root, ...editable, ...(base ? librariesOf(dirname(base)) : [])];
}

function headOf(file: string): string {
  const head = Buffer.alloc(2048);
  const descriptor = openSync(file, "r");
  try {
    return head.toString("utf8", 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
