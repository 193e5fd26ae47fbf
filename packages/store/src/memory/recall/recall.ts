import type { Memory, Recalled } from "@sumeru/core";
import { findHead } from "../../log/sessions.ts";
import type { ListQuery, RecallQuery } from "../contract.ts";
import { cutShort, findRow, toMemory } from "../scope.ts";
import { bestOf } from "./best.ts";
import { excerpt } from "./excerpt.ts";
import { fuse, leastNearness } from "./fuse.ts";
import { type MatchedTerm, matchTerms } from "./matching.ts";
import { periodsIn } from "./periods.ts";
import type { ProjectIndex } from "./project-index.ts";
import { queryTerms } from "./query-terms.ts";
import { rank } from "./rank.ts";
import { isRelevant, passageAt, passageOf } from "./relevance.ts";
import { flag } from "./segments.ts";

/** The record has the last word, so an index that lags behind a purge or a forgetting gives nothing away. */
function memoryAt({ databases, scope, turns }: ProjectIndex, turn: number): Memory | undefined {
  const row = findRow(databases.record, scope, { seq: turns.seq(turn) });
  return row && toMemory(row);
}

export function recall(project: ProjectIndex, query: RecallQuery): Recalled[] {
  const { turns, databases } = project;
  const { text, limit, onlyRelevant, exceptSession, meaning } = query;
  const except = exceptSession && findHead(databases.record, exceptSession)?.key;
  const terms = matchTerms(project, queryTerms(text, query.context));
  const question = { terms, periods: periodsIn(text), passes: (turn: number) => turns.session(turn) !== except };
  const byKeyword = meaning?.withKeywords === false ? [] : rank(turns, question, limit);
  const nearness = meaning && project.vectors(meaning.model).nearness(meaning);
  const ranked = nearness ? fuse(turns, byKeyword, nearness, question.passes, limit) : byKeyword;
  const isWanted = (turn: number) =>
    !onlyRelevant ||
    (nearness?.get(turn) ?? 0) > leastNearness ||
    isRelevant(turns.count, terms, passageAt(turns, turn));

  const results: Recalled[] = [];
  // The same message from an earlier session tells the agent nothing.
  const said = new Set<string>(onlyRelevant ? [text.trim()] : []);
  for (const { turn, score } of ranked) {
    if (results.length === limit) break;
    const memory = isWanted(turn) && memoryAt(project, turn);
    if (!memory || said.has(memory.content.trim())) continue;
    said.add(memory.content.trim());
    results.push(cutTo({ ...memory, score }, terms, query.longest));
  }
  return results;
}

export function sift(project: ProjectIndex, query: RecallQuery, memories: Recalled[]): Recalled[] {
  const terms = matchTerms(project, queryTerms(query.text, query.context));
  return memories
    .filter(({ content }) => !query.onlyRelevant || isRelevant(project.turns.count, terms, passageOf(content)))
    .slice(0, query.limit)
    .map((memory) => cutTo(memory, terms, query.longest));
}

const cutTo = (memory: Recalled, terms: MatchedTerm[], longest: number): Recalled =>
  memory.content.length > longest
    ? { ...memory, content: excerpt(memory.content, terms, longest), shortened: true }
    : memory;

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
