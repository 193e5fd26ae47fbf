import { once } from "node:events";
import { statfsSync } from "node:fs";
import { scratch } from "@sumeru/test/house";
import { execa } from "execa";
import { say } from "./report.ts";

/**
 * A data directory on a file system of its own, in a mount namespace that outlives each server. `fill` shrinks it to
 * what is in use and so many bytes more. Where there are no such namespaces, a limit on file size stands in.
 */
export async function smallDisk() {
  const dataDir = scratch();
  const mount = 'mount -t tmpfs -o size=4g,mode=700 tmpfs "$0" && echo && exec cat';
  const holder = execa("unshare", ["-rm", "sh", "-c", mount, dataDir], { reject: false });
  const isMounted = await Promise.race([once(holder.stdout, "data"), holder.then(() => false)]);
  if (!isMounted) {
    say("No file system can be mounted here, so writes fail on a limit of file size, which a restart lifts.");
    const limit = (pid, size) => execa("prlimit", ["--pid", `${pid}`, `--fsize=${size}:`]);
    return { fill: (pid, room) => limit(pid, room), free: (pid) => limit(pid, "unlimited"), close() {} };
  }
  const wrapper = ["nsenter", "--target", `${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
  const seenAt = `/proc/${holder.pid}/root${dataDir}`;
  const resize = (size) => execa(wrapper[0], [...wrapper.slice(1), "mount", "-o", `remount,size=${size}`, dataDir]);
  return {
    serverOptions: { dataDir, wrapper, seenAt },
    async fill(pid, room) {
      const { blocks, bfree, bsize } = statfsSync(seenAt);
      // It fails if the server has written more than `room` meanwhile.
      await resize((blocks - bfree) * bsize + room).catch(() => this.fill(pid, room * 2));
    },
    free: () => resize("4g"),
    close: () => holder.stdin.end(),
  };
}
