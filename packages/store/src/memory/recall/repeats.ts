import type { Memory } from "@sumeru/core";
import type { TurnKey } from "../contract.ts";
import { cutShort, findRow, toMemory } from "../scope.ts";
import { countIn, matchTerms } from "./matching.ts";
import type { ProjectIndex } from "./project-index.ts";
import { queryTerms } from "./query-terms.ts";
import { rank } from "./rank.ts";
import { memoryAt } from "./recall.ts";

export function repeatsOf(project: ProjectIndex, keys: TurnKey[]): { twins: Memory[]; repeats: Memory[] } {
  const originals = keys.flatMap((key) => findRow(project.databases.record, project.scope, key) ?? []).map(toMemory);
  const twins = new Map<string, Memory>();
  const repeats = new Map<string, Memory>();
  for (const original of originals) {
    const terms = matchTerms(project, queryTerms(original.content));
    for (const { turn } of rank(project.turns, terms, 400, () => true)) {
      const shared = terms.filter((term) => countIn(term, turn) > 0).length;
      const memory = shared > 0 && memoryAt(project, turn);
      if (!memory) continue;
      if (memory.content.trim() === original.content.trim()) twins.set(memory.id, cutShort(memory));
      else if (memory.role === "assistant" && shared >= terms.length / 2) repeats.set(memory.id, cutShort(memory));
    }
  }
  for (const { id } of originals) for (const found of [twins, repeats]) found.delete(id);
  return { twins: [...twins.values()], repeats: [...repeats.values()].filter(({ id }) => !twins.has(id)) };
}
