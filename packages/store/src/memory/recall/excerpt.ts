import type { MatchedTerm } from "./matching.ts";
import { visitTerms } from "./words.ts";

/** The stretch of a text, at most `longest` long, that has the most of the terms. An ellipsis marks each cut. */
export function excerpt(text: string, terms: MatchedTerm[], longest: number): string {
  const size = longest - 2;
  const weights = new Map(terms.map(({ term, worth }) => [term, worth]));
  // The text in quarters of an excerpt. The best three in a row leave an eighth on each side.
  const quarter = Math.floor(size / 4);
  const quarters = Array.from({ length: Math.ceil(text.length / quarter) }, () => new Set<number>());
  visitTerms(text, (term, at) => weights.has(term) && quarters[Math.floor(at / quarter)]?.add(term));

  let best = { score: 0, at: 0 };
  for (const [at, first] of quarters.entries()) {
    if (first.size === 0) continue;
    const found = new Set(quarters.slice(at, at + 3).flatMap((some) => [...some]));
    const score = [...found].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
    if (score > best.score) best = { score, at };
  }
  const start = Math.max(0, Math.min(Math.floor((best.at - 0.5) * quarter), text.length - size));
  const end = start + size;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}
