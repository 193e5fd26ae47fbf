// A message as terms.
import { gap, tokenize } from "../../search/tokens.ts";
import { chance, chanceOf } from "./commonness.ts";
import { chineseStopWords } from "./vocabulary.ts";
import { termOf, termOfWord } from "./words.ts";

export interface QueryTerm {
  term: number;
  /** How much of a word it stands for. */
  size: number;
  /** The share of all messages that have it. */
  chance: number;
  /** It is from the message itself, not from those before it. */
  isOwn: boolean;
  /** It is a guess at a word, such as a part of a name in code, so its absence says nothing. */
  isExtra: boolean;
}

/** Each term costs a look into every segment. */
const mostTerms = 32;
/** A long message is mostly pasted material, and asks its question at one end. */
const endLength = 600;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export function queryTerms(text: string, context: string[] = []): QueryTerm[] {
  const terms = new Map<number, QueryTerm>();
  for (const [position, message] of [text, ...context].entries()) {
    const isOwn = position === 0;
    const found = endsFirst(termsIn(ends(message)));
    for (const it of [...found.filter((it) => !it.isExtra), ...found]) {
      if (terms.size === mostTerms) break;
      if (!terms.has(it.term)) terms.set(it.term, { ...it, isOwn });
    }
  }
  return [...terms.values()];
}

const ends = (text: string) =>
  text.length > 2 * endLength ? `${text.slice(0, endLength)}\n${text.slice(-endLength)}` : text;

const endsFirst = <Item>(items: Item[]): Item[] =>
  items.map((_, at) => items.at(at % 2 ? -(at + 1) / 2 : at / 2) as Item);

type Found = Omit<QueryTerm, "isOwn">;

const word = (term: number, size: number, usualChance: number): Found => ({
  term,
  size,
  chance: chanceOf(term, usualChance),
  isExtra: false,
});
const extra = (term: number): Found => ({ ...word(term, 0.4, chance.common), isExtra: true });

function termsIn(text: string): Found[] {
  const found: Found[] = [];
  let stretch: string[] = [];
  tokenize(text, (kind, token) => {
    if (kind === "gram") {
      const [first = "", second] = token;
      stretch.push(first);
      if (second) return;
      found.push(...termsInStretch(stretch));
      stretch = [];
    } else if (kind !== "symbol" && token !== gap) {
      const usual = /^(\d{1,2}|.)$/.test(token) ? chance.everyday : chance.rare;
      found.push(kind === "part" ? extra(termOfWord(token)) : word(termOfWord(token), 1, usual));
    }
  });
  return found.filter(({ term }) => term !== 0);
}

/** It is made of stop words, as 什么时候 is. */
const isEmptyOfSubject = (word: string): boolean =>
  word === "" ||
  [4, 3, 2, 1].some((size) => chineseStopWords.has(word.slice(0, size)) && isEmptyOfSubject(word.slice(size)));

/** The index has every character and pair. A dictionary tells which of them are the query's words. */
function termsInStretch(characters: string[]): Found[] {
  const found: Found[] = [];
  let before: string | undefined;
  for (const { segment } of segmenter.segment(characters.join(""))) {
    const letters = [...segment];
    if (isEmptyOfSubject(segment)) {
      before = undefined;
      continue;
    }
    // A name that the dictionary lacks is cut into pieces, which the pair across the cut joins again.
    if (before) found.push(extra(termOf(before + letters[0])));
    if (letters.length === 1) found.push(word(termOf(segment), 0.6, 3 * chance.common));
    for (let at = 1; at < letters.length; at++) {
      found.push(word(termOf(`${letters[at - 1]}${letters[at]}`), 1 / Math.sqrt(letters.length - 1), chance.familiar));
    }
    before = letters.at(-1);
  }
  return found;
}
