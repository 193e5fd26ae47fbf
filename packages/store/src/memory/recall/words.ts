// How text becomes recall's terms. A change here needs a new `recallVersion`.
import { stem } from "porter2";
import { gap, tokenize } from "../../search/tokens.ts";
import { englishStopWords, plainForms } from "./vocabulary.ts";

const known = new Map<string, number>();
const mostKnown = 200_000;

/** 40 bits that stand for a word, so that the index holds no text. */
export function termOf(word: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < word.length; at++) {
    low = Math.imul(low ^ word.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low ^ (high >>> 15), 0x85ebca6b);
  }
  return (high >>> 24) * 2 ** 32 + (low >>> 0);
}

/** The term that a word's forms share, or 0 for a stop word. */
export function termOfWord(word: string): number {
  let term = known.get(word);
  if (term !== undefined) return term;
  term = englishStopWords.has(word) ? 0 : termOf(stem(plainForms.get(word) ?? word));
  if (known.size >= mostKnown) known.clear();
  // A copy, since a piece of a string keeps the whole of it alive.
  known.set(Buffer.from(word).toString(), term);
  return term;
}

/** Visits each term with where it starts. Gives the text's length in words, with two characters of Chinese as one. */
export function visitTerms(text: string, visit: (term: number, start: number) => void): number {
  let length = 0;
  tokenize(text, (kind, token, start) => {
    if (kind === "gram") {
      const first = String.fromCodePoint(token.codePointAt(0) ?? 0);
      visit(termOf(token), start);
      if (first !== token) visit(termOf(first), start);
      length += 0.5;
    } else if (kind !== "symbol" && token !== gap) {
      const term = termOfWord(token);
      if (term === 0) return;
      visit(term, start);
      if (kind === "word") length++;
    }
  });
  return Math.ceil(length);
}
