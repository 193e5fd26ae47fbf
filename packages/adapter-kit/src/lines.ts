import { Transform } from "node:stream";

/** In UTF-16 code units. The largest message, echoed with every character escaped, still fits. */
export const maxLineLength = 64 * 2 ** 20;

/**
 * Turns decoded text into lists of lines, one list for each piece that completes any. Blank lines are dropped.
 * Node's readline will not do: it also splits at U+2028, which is legal inside a JSON string.
 */
export function splitLines(onEndlessLine: () => void, limit = maxLineLength): Transform {
  let open = "";
  let overrun = false;
  const batch = (lines: string[]): string[] | undefined => {
    const filled = lines.filter((line) => line.trim());
    return filled.length ? filled : undefined;
  };
  return new Transform({
    objectMode: true,
    transform(piece: string, _encoding, done) {
      if (overrun) return done();
      // Only the new piece is searched, so a long line costs linear time.
      const lines = piece.split("\n");
      lines[0] = open + lines[0];
      overrun = lines[0].length > limit;
      open = overrun ? "" : (lines.pop() ?? "");
      if (overrun) onEndlessLine();
      done(null, overrun ? undefined : batch(lines));
    },
    flush: (done) => done(null, batch([open])),
  });
}
