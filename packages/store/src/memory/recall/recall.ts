import type { Memory, Recalled } from "@sumeru/core";
import { findHead } from "../../log/sessions.ts";
import type { ListQuery, RecallQuery } from "../contract.ts";
import { cutShort, findRow, toMemory } from "../scope.ts";
import { bestOf } from "./best.ts";
import { excerpt } from "./excerpt.ts";
import { matchTerms } from "./matching.ts";
import type { ProjectIndex } from "./project-index.ts";
import { queryTerms } from "./query-terms.ts";
import { rank } from "./rank.ts";
import { isRelevant } from "./relevance.ts";
import { flag } from "./segments.ts";

/** The record has the last word, so an index that lags behind a purge or a forgetting gives nothing away. */
export function memoryAt({ databases, scope, turns }: ProjectIndex, turn: number): Memory | undefined {
  const row = findRow(databases.record, scope, { seq: turns.seq(turn) });
  return row && toMemory(row);
}

export function recall(project: ProjectIndex, query: RecallQuery): Recalled[] {
  const { turns, databases } = project;
  const { limit, longest, onlyRelevant, exceptSession } = query;
  const except = exceptSession && findHead(databases.record, exceptSession)?.key;
  const terms = matchTerms(project, queryTerms(query.text, query.context));
  const results: Recalled[] = [];
  const said = new Set<string>(onlyRelevant ? [query.text.trim()] : []);
  for (const { turn, score } of rank(turns, terms, limit, (turn) => turns.session(turn) !== except)) {
    if (results.length === limit) break;
    const memory = (!onlyRelevant || isRelevant(turns, terms, turn)) && memoryAt(project, turn);
    if (!memory || said.has(memory.content.trim())) continue;
    said.add(memory.content.trim());
    const shortened = memory.content.length > longest;
    results.push({
      ...memory,
      content: shortened ? excerpt(memory.content, terms, longest) : memory.content,
      shortened,
      score,
    });
  }
  return results;
}

export function list(project: ProjectIndex, { offset, limit, notes }: ListQuery) {
  const { turns } = project;
  const times = new Uint32Array(turns.size);
  let total = 0;
  for (let turn = 0; turn < turns.size; turn++) {
    if (turns.session(turn) === 0 || (notes && !turns.has(turn, flag.note))) continue;
    times[turn] = turns.seconds(turn) + 1;
    total++;
  }
  const page = bestOf(times, offset + limit, () => true).slice(offset);
  return { total, results: page.flatMap((turn) => memoryAt(project, turn) ?? []).map(cutShort) };
}
