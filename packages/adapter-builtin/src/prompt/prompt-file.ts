import type { Disk } from "../disk/disk.ts";

export const fileLimit = 32 * 1024;

/** A file for the system prompt, with the cut marked if it is over the limit, and the bytes that it took. */
export async function promptFile(
  disk: Disk,
  path: string,
  limit = fileLimit,
): Promise<{ text: string; bytes: number }> {
  const start = await disk.read(path, limit + 1);
  const isCut = start.length > limit;
  // As a stream, so that a character which the cut splits is left out.
  const text = new TextDecoder().decode(start.subarray(0, limit), { stream: isCut });
  if (text.includes("\0") || (text.includes("\uFFFD") && !start.includes("\uFFFD"))) {
    throw new Error(`${path} is not UTF-8 text, so the agent cannot follow it. Save it as UTF-8.`);
  }
  const mark = isCut ? `\n[Cut after ${limit} bytes. Read the file for the rest.]` : "";
  return { text: (text.replaceAll(/\r\n?/g, "\n").trim() + mark).trim(), bytes: Math.min(start.length, limit) };
}
