import { isWithin } from "@sumeru/adapter-kit";
import { z } from "zod";
import { absolute } from "../disk/paths.ts";
import type { ToolContext } from "./tool.ts";

const fileLimit = 16 * 2 ** 20;

export const pathSchema = z.string().min(1).describe("Absolute, or relative to the working folder");

/** Where a path really leads, once that is permitted. The one who is asked is told if that is outside the folder. */
export async function permittedPath(path: string, use: "read" | "write", context: ToolContext): Promise<string> {
  const { launch, disk, skillFolders, permit } = context;
  const real = await disk.resolve(absolute(path, launch));
  if (use === "read" && [launch.cwd, ...skillFolders].some((folder) => isWithin(folder, real))) return real;
  // The model has no say in this field.
  await permit({ outside: isWithin(launch.cwd, real) ? undefined : real });
  return real;
}

export async function readTextFile(path: string, { disk }: ToolContext): Promise<Buffer> {
  const bytes = await disk.read(path, fileLimit + 1);
  if (bytes.includes(0)) throw new Error(`${path} is binary, or UTF-16. Use bash on it, with file, xxd or iconv.`);
  if (bytes.length > fileLimit) throw new Error(`${path} is over 16 MiB. Use bash on it, with grep, sed or tail.`);
  return bytes;
}
