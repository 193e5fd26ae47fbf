import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findProgram } from "@sumeru/adapter-kit";
import { fileEntry, isWithin, writeTree } from "../scene/tree.ts";
import { type Mount, placeOf, readOnlyMounts, systemPaths } from "./mounts.ts";

/** The same user for everyone, so that a trial does not depend on whether root runs it. */
export const userName = "agent";
const userId = "1000";

const isolation = [
  ...["--unshare-all", "--unshare-user", "--uid", userId, "--gid", userId, "--cap-drop", "ALL"],
  ...["--hostname", "trial", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"],
];

/**
 * Root owns the machine's /dev/null and the files in /proc, and an owner needs no capability to change their modes for
 * everyone. bubblewrap cannot show a device read-only, so that is done in a namespace around it.
 */
function isolated(bwrap: string): string[] {
  if (process.getuid?.() !== 0) return [bwrap, ...isolation];
  const guard = ["/bin/sh", "-c", '/bin/mount -n -o remount,bind,ro /dev && exec "$@"', "sh"];
  return ["/usr/bin/unshare", "--map-root-user", "--mount", ...guard, bwrap, ...isolation, "--remount-ro", "/proc"];
}

/** The folders that a command may write to. They keep their paths, by which the house and the agent both know them. */
export interface Room {
  /** Holds the others, and is itself out of the agent's reach. */
  root: string;
  workspace: string;
  home: string;
  tmp: string;
}

export class Bubblewrap {
  private constructor(private readonly start: string[]) {}

  /** The sandbox, or why this machine has none. */
  static find(env: Record<string, string>): Bubblewrap | string {
    if (process.platform !== "linux") return "The sandbox needs Linux.";
    const program = findProgram("bwrap", { cwd: "/", env });
    if (!program) return "bubblewrap was not found. Install it, on Debian or Ubuntu with `apt install bubblewrap`.";
    const start = isolated(program);
    const [file = "", ...args] = [...start, ...readOnlyMounts(systemPaths(), []).flat(), "/bin/sh", "-c", ":"];
    const { status, stderr, error } = spawnSync(file, args, { env: {}, encoding: "utf8" });
    if (status === 0) return new Bubblewrap(start);
    return `bubblewrap cannot start here (${error?.message ?? stderr.trim()}). It needs user namespaces: see docs/sandbox.md.`;
  }

  /** What goes before a command to shut it in this room. It has a loopback of its own, and no other network. */
  wrapper(room: Room, shown: readonly Mount[]): string[] {
    const mounts: Mount[] = [...shown, ["--bind", room.home, room.home], ["--bind", room.workspace, room.workspace]];
    // A mount point inside a folder that the agent can write could be a link by the next command, and lead outside.
    const isTmpFree = !mounts.some((mount) => isWithin("/tmp", placeOf(mount)));
    return [
      ...this.start,
      ...(isTmpFree ? ["--bind", room.tmp, "/tmp"] : ["--tmpfs", "/tmp"]),
      ...mounts.flat(),
      ...Object.keys(identityOf(room)).flatMap((name) => ["--ro-bind", join(room.root, "etc", name), `/etc/${name}`]),
      ...["--chdir", room.workspace, "--"],
    ];
  }

  /** Writes what `wrapper` shows in place of the machine's own users and hosts. */
  furnish(room: Room): void {
    const files = Object.entries(identityOf(room)).map(([name, text]) => [name, fileEntry(text)] as const);
    writeTree(new Map(files), join(room.root, "etc"));
  }
}

const identityOf = ({ home }: Room): Record<string, string> => ({
  passwd: `${userName}:x:${userId}:${userId}::${home}:/bin/sh\n`,
  group: `${userName}:x:${userId}:\n`,
  hosts: "127.0.0.1 localhost trial\n",
});
