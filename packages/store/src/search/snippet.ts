import type { SearchHit } from "@sumeru/core";
import { fold } from "./fold.ts";
import type { Phrase, Term } from "./terms.ts";
import { asToken, spansOf, tokenize } from "./tokens.ts";

const [charactersBefore, charactersAfter] = [40, 140];
const spanLength = 400;
/** Once some term is found, only this many more spans are tried for one that shows more of them. */
const furtherSpans = 20;

interface Place {
  start: number;
  end: number;
}
interface Token extends Place {
  token: string;
}
interface Match extends Place {
  term: Term;
}

type Snippet = Pick<SearchHit, "matchContext" | "matches">;

/** The stretch of the original texts that shows the most terms, with each match marked. */
export function snippetOf(texts: string[], terms: Term[]): Snippet {
  let best = { text: texts.find(Boolean) ?? "", matches: [] as Match[], shown: 0 };
  let tried = 0;
  for (const { text, matches } of matchingSpans(texts, terms)) {
    for (const first of matches.slice(0, furtherSpans)) {
      const near = matches.filter(({ start }) => start >= first.start && start < first.start + charactersAfter);
      const shown = new Set(near.map(({ term }) => term)).size;
      if (shown > best.shown) best = { text, matches: near, shown };
    }
    if (best.shown === terms.length || ++tried > furtherSpans) break;
  }
  return marked(best.text, best.matches);
}

function* matchingSpans(texts: string[], terms: Term[]): Generator<{ text: string; matches: Match[] }> {
  const openings = terms.flatMap(({ phrases }) => phrases.map(({ tokens }) => fold(tokens[0] ?? "")));
  const reach = Math.max(...terms.map(({ phrases }) => phrases[0]?.tokens.join("   ").length ?? 0), charactersAfter);
  for (const text of texts) {
    for (const [start, end] of spansOf(text, spanLength)) {
      const span = text.slice(start, end + reach);
      const folded = fold(span.replaceAll("\xad", ""));
      if (!openings.some((opening) => folded.includes(opening))) continue;
      const matches = matchesIn(span, start, terms);
      // One that reaches the cut may be a piece of a longer word.
      const whole = matches.filter((match) => match.end < end + reach || match.end === text.length);
      if (whole.length) yield { text, matches: whole };
    }
  }
}

function matchesIn(span: string, offset: number, terms: Term[]): Match[] {
  const [words, parts, symbols]: [Token[], Token[], Token[]] = [[], [], []];
  tokenize(span, (kind, token, start, end) => {
    const stream = kind === "symbol" ? symbols : kind === "part" ? parts : words;
    stream.push({ token, start: offset + start, end: offset + end });
  });
  const original = ({ start, end }: Place) => span.slice(start - offset, end - offset);
  const placesOf = (term: Term, phrase: Phrase): Place[] =>
    term.isSymbol
      ? symbols.flatMap((stretch) => symbolPlaces(stretch, original(stretch), phrase.tokens[0] ?? ""))
      : [words, parts].flatMap((stream) => phrasePlaces(stream, phrase, original));
  return terms
    .flatMap((term) => term.phrases.flatMap((phrase) => placesOf(term, phrase).map((place) => ({ ...place, term }))))
    .sort((a, b) => a.start - b.start);
}

function phrasePlaces(stream: Token[], { tokens, isPrefix }: Phrase, original: (place: Place) => string): Place[] {
  const places: Place[] = [];
  const ending = tokens.at(-1) ?? "";
  for (let at = 0; at + tokens.length <= stream.length; at++) {
    const last = stream[at + tokens.length - 1] as Token;
    if (isPrefix ? !last.token.startsWith(ending) : last.token !== ending) continue;
    if (!tokens.slice(0, -1).every((token, step) => stream[at + step]?.token === token)) continue;
    // Of a longer token, only what was typed is marked.
    const isCut = asToken(original(last).slice(0, ending.length)) === ending && last.token !== ending;
    places.push({ start: (stream[at] as Token).start, end: isCut ? last.start + ending.length : last.end });
  }
  return places;
}

function symbolPlaces(stretch: Token, original: string, gram: string): Place[] {
  const at = stretch.token.indexOf(gram);
  if (at < 0) return [];
  const start = stretch.start + at;
  return [original.length === stretch.token.length ? { start, end: start + gram.length } : stretch];
}

function marked(text: string, matches: Match[]): Snippet {
  const merged: Place[] = [];
  for (const { start, end } of matches) {
    const previous = merged.at(-1);
    if (previous && start < previous.end) previous.end = Math.max(previous.end, end);
    else merged.push({ start, end });
  }
  const betweenCharacters = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  const first = merged[0]?.start ?? 0;
  let at = betweenCharacters(Math.max(0, first - charactersBefore));
  const last = betweenCharacters(Math.max(first + charactersAfter, merged.at(-1)?.end ?? 0));

  const snippet: Snippet = { matchContext: at > 0 ? "…" : "", matches: [] };
  for (const { start, end } of merged) {
    const opening = snippet.matchContext.length + start - at;
    snippet.matchContext += `${text.slice(at, start)}<<${text.slice(start, end)}>>`;
    snippet.matches.push([opening, snippet.matchContext.length]);
    at = end;
  }
  snippet.matchContext += text.slice(at, last) + (last < text.length ? "…" : "");
  return snippet;
}
