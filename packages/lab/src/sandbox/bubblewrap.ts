import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, isWithin } from "@sumeru/adapter-kit";
import { type Mount, placeOf, readOnlyMounts } from "./mounts.ts";
import { copySettings, software } from "./system.ts";

/** The same user for everyone, so that a trial does not depend on whether root runs it. */
export const userName = "agent";
const userId = "1000";

const isRoot = process.getuid?.() === 0;

const isolation = [
  ...["--unshare-all", "--unshare-user", "--uid", userId, "--gid", userId, "--cap-drop", "ALL"],
  ...["--hostname", "trial", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"],
  ...(isRoot ? ["--remount-ro", "/proc"] : []),
];

/**
 * Root owns the machine's /dev/null and the files in /proc, and an owner needs no capability to change their modes for
 * everyone. bubblewrap cannot show a device read-only, so that is done in a namespace around it.
 */
const rootGuard = [
  "/usr/bin/unshare",
  "-rm",
  "/bin/sh",
  "-c",
  '/bin/mount -no remount,bind,ro /dev && exec "$@"',
  "sh",
];

/** The folders that a command may write to. They keep their paths, by which the house and the agent both know them. */
export interface Room {
  /** Holds the others, and is itself out of the agent's reach. */
  root: string;
  workspace: string;
  home: string;
  tmp: string;
}

export class Bubblewrap {
  /** `wrapper` must run within this. */
  readonly guard = isRoot ? rootGuard : [];

  private constructor(
    private readonly program: string,
    private readonly etc: string,
  ) {}

  /** The sandbox, or why this machine has none. */
  static find(env: Record<string, string>, scratch: string): Bubblewrap | string {
    if (process.platform !== "linux") return "The sandbox needs Linux.";
    const program = findProgram("bwrap", { cwd: "/", env });
    if (!program) return "bubblewrap was not found. Install it, on Debian or Ubuntu with `apt install bubblewrap`.";
    const sandbox = new Bubblewrap(program, makeEtc(join(scratch, "system")));
    const [file = "", ...args] = [
      ...sandbox.guard,
      program,
      ...isolation,
      ...readOnlyMounts(software, []).flat(),
      "/bin/sh",
      "-c",
      ":",
    ];
    const { status, stderr, error } = spawnSync(file, args, { env: {}, encoding: "utf8" });
    if (status === 0) return sandbox;
    return `bubblewrap cannot start here (${error?.message ?? stderr.trim()}). It needs user namespaces: see docs/sandbox.md.`;
  }

  /** What goes before a command to shut it in this room. It has a loopback of its own, and no other network. */
  wrapper(room: Room, shown: readonly Mount[]): string[] {
    const mounts: Mount[] = [...shown, ["--bind", room.home, room.home], ["--bind", room.workspace, room.workspace]];
    // A mount point inside a folder that the agent can write could be a link by the next command, and lead outside.
    const isTmpFree = !mounts.some((mount) => isWithin("/tmp", placeOf(mount)));
    return [
      this.program,
      ...isolation,
      ...(isTmpFree ? ["--bind", room.tmp, "/tmp"] : ["--tmpfs", "/tmp"]),
      ...["--ro-bind", this.etc, "/etc", "--ro-bind", join(room.root, "passwd"), "/etc/passwd"],
      ...mounts.flat(),
      ...["--chdir", room.workspace, "--"],
    ];
  }

  /** Some programs ask the system for their user's home, and ignore HOME. */
  furnish({ root, home }: Room): void {
    writeFileSync(join(root, "passwd"), `${userName}:x:${userId}:${userId}::${home}:/bin/sh\n`);
  }
}

function makeEtc(folder: string): string {
  copySettings(folder);
  const own = { passwd: "", group: `${userName}:x:${userId}:\n`, hosts: "127.0.0.1 localhost trial\n" };
  for (const [name, text] of Object.entries(own)) writeFileSync(join(folder, "etc", name), text);
  return join(folder, "etc");
}
