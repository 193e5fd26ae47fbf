// A message as weighted terms.
import { gap, tokenize } from "../../search/tokens.ts";
import { chineseStopWords } from "./vocabulary.ts";
import { termOf, termOfWord } from "./words.ts";

export interface QueryTerm {
  term: number;
  weight: number;
  /** It is from the message itself, not from those before it. */
  isOwn: boolean;
  /** It is a guess at a word, such as a part of a name in code, so its absence says nothing. */
  isExtra: boolean;
}

/** Each term costs a look into every segment. */
const mostTerms = 48;
/** A long message is mostly pasted material, and asks its question at one end. */
const endLength = 600;
const contextWeight = 0.3;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export function queryTerms(text: string, context: string[] = []): QueryTerm[] {
  const terms = new Map<number, QueryTerm>();
  for (const [position, message] of [text, ...context].entries()) {
    const isOwn = position === 0;
    const found = endsFirst(termsIn(ends(message)));
    for (const { term, weight, isExtra } of [...found.filter((it) => !it.isExtra), ...found]) {
      if (terms.size === mostTerms) break;
      if (!terms.has(term)) terms.set(term, { term, weight: isOwn ? weight : weight * contextWeight, isOwn, isExtra });
    }
  }
  return [...terms.values()];
}

const ends = (text: string) =>
  text.length > 2 * endLength ? `${text.slice(0, endLength)}\n${text.slice(-endLength)}` : text;

const endsFirst = <Item>(items: Item[]): Item[] =>
  items.map((_, at) => items.at(at % 2 ? -(at + 1) / 2 : at / 2) as Item);

type Found = Omit<QueryTerm, "isOwn">;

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
      found.push({ term: termOfWord(token), weight: kind === "part" ? 0.4 : 1, isExtra: kind === "part" });
    }
  });
  return found.filter(({ term }) => term !== 0);
}

/** The index has every character and pair. A dictionary tells which of them are the query's words. */
function termsInStretch(characters: string[]): Found[] {
  const found: Found[] = [];
  let before: string | undefined;
  for (const { segment } of segmenter.segment(characters.join(""))) {
    const word = [...segment];
    if (chineseStopWords.has(segment) || word.every((character) => chineseStopWords.has(character))) {
      before = undefined;
      continue;
    }
    // A name that the dictionary lacks is cut into pieces, which the pair across the cut joins again.
    if (before) found.push({ term: termOf(before + word[0]), weight: 0.5, isExtra: true });
    if (word.length === 1) found.push({ term: termOf(segment), weight: 0.5, isExtra: false });
    for (let at = 1; at < word.length; at++) {
      found.push({
        term: termOf(`${word[at - 1]}${word[at]}`),
        weight: 1 / Math.sqrt(word.length - 1),
        isExtra: false,
      });
    }
    before = word.at(-1);
  }
  return found;
}
