import { buffer, text } from "node:stream/consumers";
import { startTree } from "@sumeru/adapter-kit";
import type { Launch } from "@sumeru/core";
import { type Disk, missing, notAFile } from "./disk.ts";

const refuse = (fault: string): string => `{ printf '%s ${fault}.' "$1" >&2; exit 1; }`;
const onlyFiles = `[ -f "$1" ] || [ ! -e "$1" ] || ${refuse(notAFile)}`;

/** Files as a command under the wrapper sees them. Paths travel as arguments, never as part of a script. */
export function wrappedDisk(launch: Launch, signal: AbortSignal): Disk {
  // A scene's PATH may begin with stand-ins for common programs.
  const plain = { ...launch, env: { PATH: `/usr/bin:/bin:${launch.env.PATH ?? ""}` } };

  async function shell(script: string, args: string[], input = ""): Promise<Buffer> {
    signal.throwIfAborted();
    const { child, close } = startTree(plain, ["/bin/sh", "-c", script, "sh", ...args]);
    child.stdin.end(input);
    try {
      const [output, complaint, { exitCode }] = await Promise.all([buffer(child.stdout), text(child.stderr), child]);
      if (exitCode === 0) return output;
      throw new Error(complaint.trim() || `${args[0]} could not be reached through ${launch.wrapper[0]}.`);
    } finally {
      await close();
    }
  }
  const names = async (script: string, args: string[]): Promise<string[]> =>
    (await shell(script, args)).toString().split("\0").slice(0, -1);

  return {
    resolve: async (path) => (await shell('exec realpath -m "$1"', [path])).toString().slice(0, -1),
    existing: (paths) => names(`for path; do [ ! -e "$path" ] || printf '%s\\0' "$path"; done`, paths),
    list: (folder) => names(`for path in "$1"/*; do [ ! -e "$path" ] || printf '%s\\0' "\${path##*/}"; done`, [folder]),
    read: (path, most) => shell(`${onlyFiles}; [ -e "$1" ] || ${refuse(missing)}; exec head -c ${most} "$1"`, [path]),
    write: async (path, content) =>
      void (await shell(`${onlyFiles}; mkdir -p "\${1%/*}/" && exec cat > "$1"`, [path], content)),
  };
}
