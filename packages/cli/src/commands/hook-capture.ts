import { spawn } from "node:child_process";

/**
 * At its exit Claude Code gives a plugin's hooks 1.5 s, whatever their `timeout`. It then kills their process groups
 * and all their descendants. So the capture runs as an orphan in a group of its own, and this only waits for it.
 */
export default function capture(): void {
  const command = [process.execPath, process.argv[1] as string, "hook", "deliver"];
  spawn("/bin/sh", ["-c", '"$@" <&3 &', "sh", ...command], { detached: true, stdio: ["ignore", "ignore", "pipe", 0] })
    .on("error", (error) => console.error(`Sumeru: ${error.message}`))
    .stderr?.pipe(process.stderr);
}
