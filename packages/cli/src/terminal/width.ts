import { eastAsianWidth } from "get-east-asian-width";

/** Terminals count by code point. `Intl.Segmenter` would also take longer to load than a search takes. */
function cellsOf(character: string): number {
  const code = character.codePointAt(0) as number;
  if (code < 0x300) return 1;
  return /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(code);
}

/** The columns that a line of unstyled text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += cellsOf(character);
  return width;
}

/** Cuts a line to at most this many columns, and marks the cut. */
export function fit(text: string, columns: number): string {
  let width = 0;
  let kept = 0;
  for (const character of text) {
    width += cellsOf(character);
    if (width > columns) return `${text.slice(0, kept)}…`;
    if (width < columns) kept += character.length;
  }
  return text;
}
