#!/usr/bin/env node
// Runs dist/quick.cjs (see build.js), and keeps its compiled code beside it as Python does. Compiling it anew would
// be a quarter of what a search costs, and Node 20 has no compile cache of its own.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

const isPromptHook = process.argv.slice(2).join(" ") === "hook recall";
const filename = `${__dirname}/${isPromptHook ? "prompt-hook" : "quick"}.cjs`;
// V8 compiles only what runs, so each command has its own.
const command = isPromptHook ? "prompt-hook" : /^[a-z]*/.exec(process.argv[2] ?? "")?.[0];
// V8 itself checks only the source's length.
const key = [command, statSync(filename).mtimeMs, process.version, process.platform, process.arch];
const cacheFile = `${__dirname}/quick-${key.join("-")}.cache`;

/** The cache only saves time, and the install may be read-only. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const cachedData = ifPossible(() => readFileSync(cacheFile));
const source = `(function (require, wholeProgram) {${readFileSync(filename, "utf8").replace(/^#!/, "//")}\n})`;
const script = new Script(source, { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  process.once("exit", (code) => {
    if (code !== 0) return;
    ifPossible(() => {
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    });
  });
}
// @ts-expect-error: this file is there only in dist/
script.runInThisContext()(require, () => import("./sumeru.js"));
