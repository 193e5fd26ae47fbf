// The record as a project's agents may see it, through a tool.
import { type Recalled, type Reply, SumeruError, searchQuerySchema, type Turn, withoutRecalled } from "@sumeru/core";
import type { Page, Scope, Store } from "@sumeru/store";

const pageCharacters = 2 ** 20;

/** The full-text search, which also sees tool calls. */
export async function searchWithin(store: Store, scope: Scope, q: string, limit: number): Promise<Reply<"recall">> {
  const found = await store.search({ ...searchQuerySchema.parse({ q, limit: 100 }), project: scope.project });
  const results: Recalled[] = [];
  for (const { id: sessionId, turnIndex: index, matchContext, relevance } of found.results) {
    if (results.length === limit) break;
    const memory = index !== null && store.memory.find(scope, { sessionId, index });
    if (!memory) continue;
    const [turn] = store.turns(sessionId, index);
    if (turn && !quotesRecall(turn))
      results.push({ ...memory, content: matchContext, shortened: true, score: relevance });
  }
  return { project: scope.project, query: q, results };
}

/** The match may then be in a memory that has since been forgotten. */
const quotesRecall = ({ content, toolCalls }: Turn): boolean =>
  [content, ...(toolCalls ?? []).map(({ output }) => output)].some((text) => text && withoutRecalled(text) !== text);

export function readWithin(
  store: Store,
  scope: Scope,
  sessionId: string,
  { offset, limit }: Page,
): Reply<"memory-history"> {
  const session = store.session(sessionId);
  const all = store.memory.read(scope, sessionId, offset);
  if (!session || !all) {
    throw new SumeruError("session_not_found", `The memory of ${scope.project} has no session ${sessionId}.`);
  }
  const page = { sessionId, gateway: session.gateway, turns: [] as Turn[] };
  let characters = 0;
  for (const turn of all) {
    if (page.turns.length === limit || characters > pageCharacters) return { ...page, next: turn.index };
    page.turns.push(turn);
    characters += JSON.stringify(turn).length;
  }
  return { ...page, next: null };
}
