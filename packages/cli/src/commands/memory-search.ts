import type { RecallMethod } from "@sumeru/core";
import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";
import { printMemories } from "../memory/print-memories.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

interface SearchOptions extends ProjectOptions {
  limit: number;
  exact?: boolean;
  method?: RecallMethod;
}

export default async function searchMemory(words: string[], options: SearchOptions): Promise<void> {
  const { limit, exact, method, json } = options;
  const memory = openMemory(options);
  const q = words.join(" ");
  const found = await (exact ? memory.search(q, { limit }) : memory.recall(q, { limit, method }));
  if (json) stdout.json(found);
  else if (found.results.length === 0) note(oneLine(`Nothing in the memory of ${found.project} matches.`));
  else printMemories(found.results);
}
