import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";
import { stdout } from "../terminal/output.ts";
import { messageFrom } from "./send.ts";

export default async function addMemory(words: string[], options: ProjectOptions): Promise<void> {
  const memory = await openMemory(options).add(await messageFrom(words, true));
  if (options.json) stdout.json(memory);
  else stdout.line(memory.id);
}
