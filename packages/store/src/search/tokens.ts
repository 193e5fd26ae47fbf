// How text becomes tokens, for the index, for queries and for snippets alike. A change here needs a new
// `indexVersion`. FTS5 gets the tokens ready made, with spaces between them.
import { fold } from "./fold.ts";

/**
 * - `word`: a word of a script that has spaces.
 * - `gram`: two neighbouring characters of a script that has none, or the last character of such a stretch.
 * - `part`: a piece of the word before it, such as `user` in `getUserName`. A `gap` follows the word's last part.
 * - `symbol`: a stretch of punctuation or emoji.
 */
type TokenKind = "word" | "gram" | "part" | "symbol";
type Visit = (kind: TokenKind, token: string, start: number, end: number) => void;

/** A token that no query holds, so no phrase reaches across it. */
export const gap = "\ue000";
const longestToken = 64;

const scripts = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const unspaced = String.raw`[[[${scripts.map((name) => `\\p{sc=${name}}`).join("")}]&&[\p{L}\p{N}]]ーｰﾞﾟ]`;
const letter = String.raw`[[\p{L}\p{N}]--${unspaced}]`;
const pieces = new RegExp(
  [
    // The upper bounds keep a huge stretch from overflowing the matcher's stack.
    String.raw`(${letter}[${letter}\p{M}\xad]{0,9999})([+＋]{2}|(?<=(?<!${letter})${letter})[#＃](?!${letter}))?`,
    String.raw`(${unspaced}[${unspaced}\p{M}]{0,9999})`,
    String.raw`[\p{P}\p{S}]{1,9999}`,
  ].join("|"),
  "gv",
);
/** One character with what composes with it: marks, half-width voicing, and the jamo of a decomposed syllable. */
const characters = /.[\p{M}ﾞﾟ\u1160-\u11ff]*/gsu;
const compound = /.\p{Lu}\p{Ll}|\p{Ll}\p{Lu}|^\p{L}{2,}\d+$/u;
const parts = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+/gu;
const simpleWord = /^[A-Z]?[a-z]*$/;

export function tokenize(text: string, visit: Visit): void {
  // `matchAll` would copy the pattern first, which takes longer than reading a short text.
  for (let found = pieceAt(text, 0); found; found = pieceAt(text, found.index + found[0].length)) {
    const { 0: piece, 1: word, 2: suffix, 3: stretch, index } = found;
    if (word) visitWord(word, suffix, index, visit);
    else if (stretch) visitStretch(stretch, index, visit);
    else visit("symbol", asToken(piece), index, index + piece.length);
  }
}

function pieceAt(text: string, from: number): RegExpExecArray | null {
  pieces.lastIndex = from;
  return pieces.exec(text);
}

const fullWidth = (sign: string) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0);
const asciiSigns = new Map(Array.from(".,:;-_/=()[]{}<>\"'", (sign) => [sign, fullWidth(sign)]));

/** FTS5 splits at ASCII punctuation, so a token holds the full-width form, which folded text never has. */
export function asToken(text: string): string {
  if (/^[0-9A-Za-z]*$/.test(text)) return text.toLowerCase();
  return (
    asciiSigns.get(text) ?? fold(text).replace(/[^0-9a-z\x7f-\uffff]/g, (sign) => (sign > " " ? fullWidth(sign) : ""))
  );
}

function visitWord(word: string, suffix = "", start: number, visit: Visit): void {
  const end = start + word.length;
  if (!suffix && word.length <= longestToken && simpleWord.test(word)) {
    visit("word", word.toLowerCase(), start, end);
    return;
  }
  const token = asToken(word.replaceAll("\xad", "") + suffix).slice(0, longestToken);
  visit("word", token.toWellFormed(), start, end + suffix.length);
  if (word.length > longestToken || !(suffix || compound.test(word))) return;
  for (const { 0: part, index } of word.matchAll(parts)) {
    visit("part", asToken(part), start + index, start + index + part.length);
  }
  visit("part", gap, end, end);
}

function visitStretch(stretch: string, start: number, visit: Visit): void {
  const isPlain = /^[\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]+$/.test(stretch);
  const originals = isPlain ? stretch.split("") : (stretch.match(characters) ?? []);
  const folded = isPlain ? originals : originals.map(asToken);
  let at = start;
  for (const [position, character] of originals.entries()) {
    const end = at + character.length + (originals[position + 1]?.length ?? 0);
    visit("gram", folded[position] + (folded[position + 1] ?? ""), at, end);
    at += character.length;
  }
}

/** Each run of `size` characters in a stretch of symbols. */
export function symbolGrams(symbols: string, size: number): string[] {
  const all = [...symbols];
  return all.slice(size - 1).map((_, at) => all.slice(at, at + size).join(""));
}

/** Cuts a long text into spans of about `size`, at white space where there is any near. */
export function* spansOf(text: string, size: number): Generator<[start: number, end: number]> {
  for (let start = 0; start < text.length; ) {
    const space = text.slice(start + size, start + 2 * size).search(/\s/);
    const end = Math.min(text.length, start + size + (space < 0 ? size : space));
    yield [start, end];
    start = end;
  }
}
