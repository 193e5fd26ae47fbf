// What a person typed, as terms, and terms as an FTS5 expression.
import { longestSymbolGram } from "./document.ts";
import { gap, symbolGrams, tokenize } from "./tokens.ts";

export interface Phrase {
  tokens: string[];
  /** The last token need only begin a token of the text. */
  isPrefix: boolean;
}

/** It matches where any of its phrases does. */
export interface Term {
  phrases: Phrase[];
  isSymbol?: true;
}

/** One way to read a query. All of its terms must match. */
export interface Reading {
  terms: Term[];
  /** It is tried only if the readings before it found nothing. */
  isLastResort: boolean;
}

const chunks = /["“”＂](?<quoted>[^"“”＂]*)(?<closed>["“”＂])?|[^\s"“”＂，。、；！？]+/gu;

/** The readings of a query, strictest first. There are none if it is blank. */
export function readingsOf(query: string): Reading[] {
  const found = [...query.matchAll(chunks)];
  const read = (split: (chunk: string) => string[]) =>
    found
      .flatMap(({ 0: chunk, groups }) => (groups?.quoted === undefined ? split(chunk) : [groups.quoted]))
      .flatMap(termsOf);
  const terms = read((chunk) => [chunk]);
  if (terms.length === 0) return query.trim() ? [{ terms: termsOf(query), isLastResort: false }] : [];

  const readings = [{ terms, isLastResort: false }];
  const last = terms.at(-1) as Term;
  if (/[\p{L}\p{N}][\p{L}\p{N}\p{M}]$/u.test(query) && !endsInGram(found.at(-1)?.[0] ?? "")) {
    const completing = { phrases: last.phrases.map(({ tokens }) => ({ tokens, isPrefix: true })) };
    // A number is seldom unfinished: `port 80` does not mean 8080.
    readings.push({ terms: terms.with(-1, completing), isLastResort: /\d$/.test(query) });
  }
  const apart = read(dictionaryWords);
  if (apart.length > terms.length) readings.push({ terms: apart, isLastResort: true });
  return readings;
}

function endsInGram(text: string): boolean {
  let last = "";
  tokenize(text, (kind) => (last = kind));
  return last === "gram";
}

/** Splits Chinese or Japanese that was typed without spaces into words of two characters or more. */
function dictionaryWords(chunk: string): string[] {
  if (!/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}/u.test(chunk) || chunk.length < 4) return [chunk];
  const words = [""];
  for (const { segment } of new Intl.Segmenter("zh", { granularity: "word" }).segment(chunk)) {
    words[words.length - 1] += segment;
    if ((words.at(-1) as string).length > 1) words.push("");
  }
  const rest = words.pop() as string;
  return words.with(-1, words.at(-1) + rest);
}

/** A word or phrase is one term, whose punctuation only separates. Text that is all symbols is a term for each gram. */
function termsOf(text: string): Term[] {
  const words: { token: string; parts: string[]; isGram: boolean; end: number }[] = [];
  const symbols: string[] = [];
  tokenize(text, (kind, token, _start, end) => {
    if (kind === "symbol") symbols.push(token);
    else if (kind !== "part") words.push({ token, parts: [], isGram: kind === "gram", end });
    else if (token !== gap && !/[＋＃]$/.test(words.at(-1)?.token ?? "")) words.at(-1)?.parts.push(token);
  });
  if (words.length === 0) {
    return symbols
      .filter(Boolean)
      .flatMap((stretch) => symbolGrams(stretch, Math.min([...stretch].length, longestSymbolGram)))
      .map((gram) => ({ phrases: [{ tokens: [gram], isPrefix: false }], isSymbol: true }));
  }
  // The text may go on where the query's last stretch ends. Its last character is then in the gram before, if it
  // has one, and otherwise begins a gram.
  const [before, last] = [words.at(-2), words.at(-1)];
  const isCovered = last?.isGram && before?.end === last.end;
  if (isCovered) words.pop();
  const isPrefix = Boolean(last?.isGram && !isCovered);

  const whole = words.map(({ token }) => token);
  const inParts = words.flatMap(({ token, parts }) => (parts.length ? parts : token));
  const spellings = inParts.length > whole.length ? [whole, inParts] : [whole];
  return [{ phrases: spellings.map((tokens) => ({ tokens, isPrefix })) }];
}

/** Tokens hold no ASCII punctuation, so nothing in them can read as FTS5's syntax. */
export function expressionOf(terms: Term[], operator: "AND" | "OR" = "AND"): string {
  const phrase = ({ tokens, isPrefix }: Phrase) => `"${tokens.join(" ")}"${isPrefix ? "*" : ""}`;
  const each = new Set(terms.map(({ phrases }) => `(${phrases.map(phrase).join(" OR ")})`));
  return [...each].join(` ${operator} `);
}
