/** In UTF-16 code units. The largest message, echoed with every character escaped, still fits. */
export const maxLineLength = 64 * 2 ** 20;

/**
 * Gives a function that takes decoded text piece by piece, and returns the lines that each piece completes. Blank lines
 * are dropped, so a last "\n" is always safe. Node's readline will not do: it also splits at U+2028, which is legal
 * inside a JSON string.
 */
export function lineSplitter(onEndlessLine: () => void): (piece: string) => string[] {
  let open = "";
  let overrun = false;
  return (piece) => {
    if (overrun) return [];
    // Only the new piece is searched, so a long line costs linear time.
    const lines = piece.split("\n");
    lines[0] = open + lines[0];
    overrun = lines[0].length > maxLineLength;
    open = overrun ? "" : (lines.pop() ?? "");
    if (overrun) onEndlessLine();
    return overrun ? [] : lines.filter((line) => line.trim());
  };
}
