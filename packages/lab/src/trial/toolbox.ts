import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@sumeru/adapter-kit";
import { SetupError } from "@sumeru/core";
import { locate } from "../sandbox/program.ts";
import type { Scene } from "../scene/scene.ts";
import { fileEntry, type Tree, writeTree } from "../scene/tree.ts";
import { quoted } from "./shells.ts";

/** The basic programs are the system's where it has them, whatever the user prefers. */
export const systemPath = `/usr/bin:/bin:${process.env.PATH}`;

const basics =
  `[ awk base64 basename bash cat chmod cksum cmp comm cp cut date dd df diff dirname du echo egrep env expand
  expr false fgrep find fold grep gunzip gzip head hostname iconv id join kill ln ls md5sum mkdir mkfifo mktemp mv nl nohup
  od paste patch printenv printf ps pwd readlink realpath rev rm rmdir sed seq sh sha256sum sleep sort split stat stty tac
  tail tar tee test timeout touch tr true tty uname uniq wc which whoami xargs yes`.split(/\s+/);

/** The one folder on a scene's PATH. */
export interface Toolbox {
  bin: string;
  /** What its programs need to see in the sandbox, itself included. */
  paths: string[];
}

/** Throws if a tool is missing. */
export function buildToolbox(scene: Scene, env: Record<string, string>, scratch: string): Toolbox {
  const root = mkdtempSync(join(scratch, "tools-"));
  const bin: Tree = new Map();
  const paths = [root];
  for (const name of basics) {
    const target = findProgram(name, { cwd: "/", env: { PATH: systemPath } });
    if (!target) continue;
    bin.set(name, { kind: "link", target });
    paths.push(target);
  }
  const faults: string[] = [];
  for (const { name, shipped, namedAt } of scene.tools) {
    if (shipped) writeTree(shipped, join(root, "shipped"));
    try {
      const program = locate(shipped ? join(root, "shipped", name) : name, env);
      if (!program)
        throw new SetupError(`the program ${name} is not on the PATH. Install it, or leave this scene out.`);
      // Not a link, since many programs find their files by the path that they were started with.
      bin.set(name, fileEntry(`#!/bin/sh\nexec ${quoted(...program.argv)} "$@"\n`, true));
      paths.push(...program.paths);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      faults.push(namedAt + error.message);
    }
  }
  if (faults.length > 0) throw new SetupError(faults.join("\n"));
  writeTree(bin, join(root, "bin"));
  return { bin: join(root, "bin"), paths };
}
