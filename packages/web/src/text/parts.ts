// A long text is shown a part at a time, so that its size never decides how long the page takes to draw.

/** How far a part may run over, to end with its line. */
const slack = 500;

function startOf(text: string, part: number, size: number): number {
  const at = part * size;
  if (part === 0) return 0;
  if (at + slack >= text.length) return text.length;
  const lineEnd = text.slice(at, at + slack).indexOf("\n");
  if (lineEnd >= 0) return at + lineEnd + 1;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}

export const countParts = (text: string, size: number): number => Math.max(1, Math.ceil((text.length - slack) / size));

export const partOf = (text: string, part: number, size: number): string =>
  text.slice(startOf(text, part, size), startOf(text, part + 1, size));

/** The part that holds this character. */
export function partAt(text: string, at: number, size: number): number {
  const part = Math.floor(at / size);
  return at < startOf(text, part, size) ? part - 1 : part;
}
