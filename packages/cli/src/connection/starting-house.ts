import type * as ChildProcess from "node:child_process";
import { defaultUrl, type Transport } from "@sumeru/client";
import { nodeTransport } from "./node-transport.ts";

/** The line after `sumeru start &` runs before the house listens. With no house on its way, the error comes at once. */
export const awaitingStart: Transport = (url, request) =>
  nodeTransport(url, request).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== "ECONNREFUSED" || !isStarting(new URL(url))) throw error;
    await new Promise((resolve) => setTimeout(resolve, 100));
    return awaitingStart(url, request);
  });

/** Whether this user ran `sumeru start` for that port in the last 20 s. */
function isStarting({ hostname, port }: URL): boolean {
  if (hostname !== "127.0.0.1" && hostname !== "localhost") return false;
  const { spawnSync }: typeof ChildProcess = require("node:child_process");
  const { stdout } = spawnSync("ps", ["-ww", "-U", `${process.getuid?.()}`, "-o", "etime=", "-o", "args="]);
  return [...`${stdout}`.matchAll(/^ *00:[01]\d .*\bsumeru(?:\.c?js)? start\b(.*)/gm)].some(
    ([, options = ""]) => (/ (?:-p ?|--port[ =])(\d+)/.exec(options)?.[1] ?? new URL(defaultUrl).port) === port,
  );
}
