import { once } from "node:events";
import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { SumeruClient } from "@sumeru/client";
import { messageOf, SetupError } from "@sumeru/core";
import type { FleetConfig } from "@sumeru/server";
import { openStore } from "@sumeru/store";
import { nodeTransport } from "../connection/node-transport.ts";
import { size } from "../terminal/format.ts";

const lowDiskBytes = 500e6;

export interface Finding {
  subject: string;
  /** A problem keeps the house or an installed agent from starting. */
  level: "ok" | "warning" | "problem";
  /** What was found and, unless it is ok, how to mend it. */
  message: string;
}

export async function checkFleet(fleet: FleetConfig): Promise<Finding> {
  const subject = "fleet";
  try {
    const { Link } = await import("@sumeru/fleet/link");
    await (await Link.open(fleet)).close();
    return { subject, level: "ok", message: "NATS lets this house in" };
  } catch (error) {
    // A house starts without a server that is only away, and joins later.
    return { subject, level: error instanceof SetupError ? "problem" : "warning", message: messageOf(error) };
  }
}

export async function checkPort(host: string, port: number): Promise<Finding & { houseIsUp?: boolean }> {
  const subject = "port";
  const server = createServer();
  try {
    await once(server.listen(port, host), "listening");
    server.close();
    return { subject, level: "ok", message: `${port} on ${host} is free` };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") {
      const message = `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose others with --host and -p.`;
      return { subject, level: "problem", message };
    }
  }
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
  return new SumeruClient({ url, transport: nodeTransport }).health({ signal: AbortSignal.timeout(3000) }).then(
    () => ({ subject, level: "ok", message: `a house is running at ${url}`, houseIsUp: true }),
    () => ({
      subject,
      level: "problem",
      message: `Another program has port ${port}. Stop it, or choose another with -p.`,
    }),
  );
}

/** It makes no record, and opens one that no house is using just as a start would. */
export async function checkData(dataDir: string, houseIsUp: boolean): Promise<Finding> {
  const finding = (level: Finding["level"], message: string): Finding => ({ subject: "data", level, message });
  let folder = dataDir;
  while (!existsSync(folder)) folder = dirname(folder);
  const stats = statSync(folder);
  if (!stats.isDirectory()) return finding("problem", `${folder} is a file. Choose a folder with --data-dir.`);
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    return finding("problem", `You cannot write to ${folder}. Change its owner, or choose another --data-dir.`);
  }

  const record = statSync(join(dataDir, "record.db"), { throwIfNoEntry: false });
  if (record && record.uid !== process.getuid?.()) {
    return finding("warning", `${dataDir} is another user's. Run the house, and this check, as that user.`);
  }
  const fault = record && !houseIsUp && (await openStore(dataDir).then((store) => store.close(), messageOf));
  if (fault) return finding("problem", fault);
  const { bavail, bsize } = statfsSync(folder);
  const free = `${size(bavail * bsize)} free`;
  if (bavail * bsize < lowDiskBytes)
    return finding("warning", `${folder} has ${free}. Make room: runs fail on a full disk.`);
  if (folder === dataDir && stats.mode & 0o077) {
    return finding("warning", `Other users can look into ${dataDir}. Run: chmod 700 ${dataDir}`);
  }
  return finding("ok", `${dataDir}, ${record ? `a record of ${size(record.size)}` : "no record yet"}, ${free}`);
}
