// The turns that say again what a memory says, for `forget` to offer.
import type { EventValue, Memory } from "@sumeru/core";
import type { Connection } from "../../database/connection.ts";
import type { TurnKey } from "../contract.ts";
import { cutShort, findRow, type MemoryRow, toMemory } from "../scope.ts";
import { chance } from "./commonness.ts";
import { countIn, type MatchedTerm, matchTerms } from "./matching.ts";
import type { ProjectIndex } from "./project-index.ts";
import { queryTerms } from "./query-terms.ts";
import { rank } from "./rank.ts";

const mostCandidates = 500;
/** A word in more turns than this is the project's vocabulary, and no one memory's. */
const mostTurnsOfOwnWord = 20;

export function repeatsOf(project: ProjectIndex, keys: TurnKey[]): { twins: Memory[]; repeats: Memory[] } {
  const originals = keys.flatMap((key) => findRow(project.databases.record, project.scope, key) ?? []);
  const found = originals.map((original) => echoesOf(project, original));
  const named = new Set(originals.map(({ seq }) => seq));
  const once = (rows: MemoryRow[]) =>
    rows
      .filter(({ seq }) => !named.has(seq) && named.add(seq))
      .map(toMemory)
      .map(cutShort);
  return { twins: once(found.flatMap(({ twins }) => twins)), repeats: once(found.flatMap(({ repeats }) => repeats)) };
}

function echoesOf(project: ProjectIndex, original: MemoryRow): Record<"twins" | "repeats", MemoryRow[]> {
  const { databases, scope, turns } = project;
  const text = toMemory(original).content.trim();
  const terms = matchTerms(project, queryTerms(text));
  const words = terms.filter((term) => !term.isExtra && term.chance < chance.everyday);
  const candidates = rank(turns, { terms, periods: [], passes: () => true }, mostCandidates).flatMap(({ turn }) => {
    const row = terms.some((term) => countIn(term, turn)) && findRow(databases.record, scope, { seq: turns.seq(turn) });
    return row ? { row, ...toMemory(row), shared: words.filter((term) => countIn(term, turn)) } : [];
  });
  const twins = candidates.filter(({ content }) => content.trim() === text).map(({ row }) => row);
  const wasGiven = givenTest(databases.record, [original, ...twins]);
  const repeats = candidates
    .filter(({ role, shared }) => role === "assistant" && shared.length > 0)
    .filter(({ row, shared }) => saysMuchOf(words, shared) || wasGiven(row));
  return { twins, repeats: repeats.map(({ row }) => row) };
}

/** It has half of the memory's words, or one that hardly anything else has, such as a name or a password. */
function saysMuchOf(words: MatchedTerm[], shared: MatchedTerm[]): boolean {
  const worthOf = (terms: MatchedTerm[]) => terms.reduce((sum, term) => sum - term.size * Math.log(term.chance), 0);
  const isOwnWord = (term: MatchedTerm) => term.chance === chance.rare && term.turnCount <= mostTurnsOfOwnWord;
  return worthOf(shared) >= worthOf(words) / 2 || shared.some(isOwnWord);
}

/** Tells whether a reply's agent had just been told one of the memories, or been given it by recall. */
function givenTest(record: Connection, memories: MemoryRow[]): (reply: MemoryRow) => boolean {
  const seqs = new Set(memories.map(({ seq }) => seq));
  const ids = new Set(memories.map((row) => toMemory(row).id));
  const earlierInRun = `SELECT e.seq, iif(e.name = 'recall', (SELECT json FROM payloads WHERE id = e.payload)) AS recall
    FROM events reply CROSS JOIN runs r ON r.session = reply.session AND r.id = reply.run_id
    CROSS JOIN events e ON e.session = r.session AND e.id BETWEEN r.first_event AND reply.id AND e.run_id = r.id
    WHERE reply.seq = ?`;
  const isIn = ({ memories }: EventValue<"recall">) => memories.some(({ id }) => ids.has(id));
  return (reply) =>
    record
      .all<{ seq: number; recall: string | null }>(earlierInRun, reply.seq)
      .some(({ seq, recall }) => seqs.has(seq) || (recall !== null && isIn(JSON.parse(recall))));
}
