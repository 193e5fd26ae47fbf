import type { Launch } from "@sumeru/core";
import type { Disk } from "./disk.ts";
import { localDisk } from "./local.ts";
import { wrappedDisk } from "./wrapped.ts";

/** The agent runs in the server, outside any sandbox. So where there is a wrapper, it touches no file by itself. */
export function diskOf(launch: Launch, signal: AbortSignal): Disk {
  return launch.wrapper.length > 0 ? wrappedDisk(launch, signal) : localDisk;
}
